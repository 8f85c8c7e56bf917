import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { failuresOf, generate, node } from '../end-to-end/command.js';
import { writeTree } from '../support/file-tree.js';

/** Generates a suite, which must pass, and must fail after each edit of `file`. */
async function suiteNoticing(t, files, file, edits, sequences) {
  const root = writeTree(t, { 'package.json': { name: 'subject' }, ...files });
  const made = await generate(root, { sequences });
  t.same(failuresOf(root, made.report), []);
  const code = readFileSync(path.join(root, file), 'utf8');
  for (const [from, to] of edits) {
    writeFileSync(path.join(root, file), code.replace(from, to));
    t.ok(
      made.report.suite.files.some((tests) => node(root, [tests.path]).status !== 0),
      `notices ${from} → ${to}`,
    );
  }
  return made;
}

t.test('a client that the application never connected is replaced, even where its error is caught', async (t) => {
  const files = {
    'node_modules/orm/index.js': `
      exports.createPool = (port) => require('driver').createPool(port);
      exports.getRepository = () => { throw new Error('Connection "default" was not found.'); };
      exports.Repository = class { save(row) { return this.manager.save(row); } };
      exports.check = (text) => { if (text.length < 3) throw new Error('Too short'); };`,
    'notes.js': `
      const orm = require('orm');
      class Note {}
      exports.titleOf = async (id) => {
        try {
          return (await orm.getRepository(Note).findOne({ id, deleted: false })).title;
        } catch {
          return 'unknown';
        }
      };
      exports.Notes = class Notes extends orm.Repository {
        async add(title) { orm.check(title); await this.save({ title, open: true }); }
      };`,
  };
  const edits = [
    ['deleted: false', 'deleted: true'],
    ['open: true', 'open: false'],
  ];
  const { report } = await suiteNoticing(t, files, 'notes.js', edits, 400);
  t.same(
    report.replaced.map(({ name }) => name),
    ['orm.Repository().save', 'orm.getRepository'],
  );
});

t.test('settings that a schema in another file demands are made up', async (t) => {
  const files = {
    'schema.js': `exports.REQUIRED = ['STAGE', 'DB_HOST'];`,
    'settings.js': `
      const missing = require('./schema.js').REQUIRED.filter((name) => !process.env[name]);
      if (missing.length > 0) throw new Error(missing.join(' and ') + ' are required');
      exports.labelOf = (name) => 'app:' + name;`,
  };
  const { report } = await suiteNoticing(t, files, 'settings.js', [["'app:'", "'other:'"]], 50);
  t.same(report.loadFailures, []);
});

t.test("a request is corrected as another package's validator asks", async (t) => {
  const files = {
    'package.json': { name: 'subject', scripts: { start: 'node server.js' } },
    'node_modules/checks/index.js': `
      const wanted = ['e' + 'mail', 'nick' + 'name'];
      exports.complaintOf = (body) => {
        const [missing] = wanted.filter((name) => typeof body[name] !== 'string');
        const [extra] = Object.keys(body).filter((name) => !wanted.includes(name));
        return missing ? '"' + missing + '" is required' : extra && '"' + extra + '" is not allowed';
      };`,
    'server.js': `
      const { complaintOf } = require('checks');
      require('node:http').createServer(async (request, response) => {
        const send = (status, text) => { response.statusCode = status; response.end(text); };
        if (request.method !== 'POST') return send(404, 'No such page');
        let text = '';
        for await (const chunk of request) text += chunk;
        const complaint = complaintOf(JSON.parse(text));
        return complaint ? send(400, complaint) : send(201, 'Welcome');
      }).listen(8123);`,
  };
  await suiteNoticing(t, files, 'server.js', [['201', '200']], 400);
});

t.test('a module that does not load costs no other its place in a registry that takes a name once', async (t) => {
  const files = {
    'node_modules/models/index.js': `const names = new Set();
      exports.define = (name) => { if (names.has(name)) throw new Error('Defined twice'); names.add(name); };`,
    'broken.js': "exports.nothing = () => 0; throw new Error('Broken');",
    'user.js': "require('models').define('User'); exports.isAdult = (age) => age >= 18;",
  };
  const { report } = await suiteNoticing(t, files, 'user.js', [['>= 18', '> 18']], 300);
  t.match(report.loadFailures, { length: 1, 0: { module: 'broken.js' } });
});

t.test('a log file that is opened while the code loads is replaced', async (t) => {
  const files = {
    'log.js': `const log = require('node:fs').createWriteStream(require('node:path').join(__dirname, 'access.log'));
      exports.log = log;
      exports.levelOf = (status) => (status >= 500 ? 'error' : 'info');`,
  };
  const { report } = await suiteNoticing(t, files, 'log.js', [['>= 500', '> 500']], 300);
  t.match(report.replaced, [{ name: /createWriteStream/ }]);
});

t.test('a connection that the code starts as it loads is replaced, even if it fails early here', async (t) => {
  const files = {
    'node_modules/orm/index.js': `exports.createConnection = async () => require('driver').createPool(1);`,
    'main.js': `require('orm').createConnection().catch(() => {});
      exports.isAdult = (age) => age >= 18;`,
  };
  const { report } = await suiteNoticing(t, files, 'main.js', [['>= 18', '> 18']], 300);
  t.match(report.replaced, [{ name: 'orm.createConnection' }]);
});

t.test('a connection whose failure ends the process is replaced', async (t) => {
  const files = {
    'node_modules/orm/index.js': `require('net'); exports.connect = async (url) => new URL(url);`,
    'main.js': `require('orm').connect('YourConnectionString').catch(() => process.exit(1));
      exports.isAdult = (age) => age >= 18;`,
  };
  const { report } = await suiteNoticing(t, files, 'main.js', [['>= 18', '> 18']], 300);
  t.match(report.replaced, [{ name: 'orm.connect' }]);
});

t.test('a client that one module makes and another starts as it loads is not started', async (t) => {
  const files = {
    'node_modules/orm/index.js': `exports.Client = class {
        async sync() { await null; return this.getConnection(); }
        async getConnection() { return require('net').connect(1, '127.0.0.1'); }
        quote(name) { return '"' + name + '"'; }
      };`,
    'db.js': `exports.db = new (require('orm').Client)(); exports.table = () => exports.db.quote('users');`,
    'main.js': `require('./db.js').db.sync();
      exports.isAdult = (age) => age >= 18;`,
  };
  const { report } = await suiteNoticing(t, files, 'main.js', [['>= 18', '> 18']], 300);
  t.same(report.loadFailures, []);
});

t.test("a log's file transport is not opened while the code loads", async (t) => {
  const files = {
    'node_modules/logs/index.js': `exports.createLogger = (options) => ({ level: options.level });
      exports.transports = { File: class { constructor(file) { require('fs').mkdirSync(file); } } };`,
    'main.js': `const logs = require('logs');
      const logger = logs.createLogger({ level: 'info', transports: [new logs.transports.File('logs')] });
      exports.isLogged = (level) => level === logger.level;`,
  };
  const { report } = await suiteNoticing(t, files, 'main.js', [['===', '!==']], 300);
  t.equal(report.loadFailures.length, 0);
});

t.test('a test waits for what the code does with the answer of a double', async (t) => {
  const files = {
    'node_modules/orm/index.js': `const net = require('net'); exports.findOne = async () => net.connect(1, '127.0.0.1');`,
    'users.js': `const orm = require('orm');
      exports.show = (id, res) => {
        orm.findOne({ id }).then((user) => (user ? res.send(user.name) : res.send('nobody')));
      };`,
  };
  const { report, text } = await suiteNoticing(t, files, 'users.js', [["'nobody'", "'anybody'"]], 400);
  const titles = report.suite.files.flatMap(({ tests }) => tests);
  t.equal(text.match(/await letRun\(\)/g).length, titles.length);
});
