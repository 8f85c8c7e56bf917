import { once } from 'node:events';
import net from 'node:net';

/** A loopback server that counts who connects to it. */
export async function service(t) {
  const server = net.createServer((socket) => {
    server.visits++;
    socket.destroy();
  });
  await once(Object.assign(server, { visits: 0 }).listen(0, '127.0.0.1'), 'listening');
  t.teardown(() => server.close());
  return server;
}

/** The files of a small back end and of its dependencies, whose clients would connect to `port`. */
export function backEnd(port, format = 'commonjs') {
  const isModule = format === 'module';
  const load = (names, from) => (isModule ? `import ${names} from '${from}';` : `const ${names} = require('${from}');`);
  const give = (names) => (isModule ? `export { ${names} };` : `module.exports = { ${names} };`);
  const connect = `new Promise((resolve, reject) => require('net').connect(${port}, '127.0.0.1', resolve).on('error', reject))`;
  return {
    'node_modules/orm/index.js': `
      const open = () => ${connect};
      exports.model = (statics) => Object.assign(Object.create({ findOne: open, find: () => ({ sort() { return this; }, limit: open }) }), statics);`,
    'node_modules/mailer/index.js': `
      exports.createTransport = () => ({ send: () => ${connect} });
      exports.connect = () => ${connect};`,
    'node_modules/hasher/index.js': `exports.verify = require('./hasher.node').verify;`,
    'node_modules/hasher/hasher.node': '',
    'node_modules/slug/index.js': `exports.slug = (text) => text.toLowerCase();`,
    'models.js': `${load('{ model }', 'orm')}
      const Note = model({ async isTaken(title) { return Boolean(await this.findOne({ title })); } });
      ${give('Note')}`,
    'notes.js': `${load('{ Note }', './models.js')} ${load('{ slug }', 'slug')}
      async function archive(user, title) {
        const note = await Note.findOne({ slug: slug(title) });
        if (!note) throw new Error('No such note');
        if (note.owner !== user) throw new Error('Not yours');
        note.archived = true;
        await note.save();
      }
      const latest = async (owner) => (await Note.find({ owner }).sort('-date').limit(20)).map((note) => note.title);
      const isFree = async (title) => !(await Note.isTaken(title));
      ${give('archive, latest, isFree')}`,
    'accounts.js': `${load('{ connect, createTransport }', 'mailer')} ${load('{ verify }', 'hasher')}
      connect().catch(() => {});
      const transport = createTransport();
      async function signIn(users, password) {
        const user = await users.findOne({ active: true });
        if (!(await verify(user.hash, password))) return 'refused';
        await transport.send({ to: user.email, subject: 'Signed in' });
        return 'welcome';
      }
      ${give('signIn')}`,
    'git.js': `${load('{ execFile, spawn }', 'node:child_process')} ${load('{ promisify }', 'node:util')}
      const run = promisify(execFile);
      const branch = async () => (await run('no-such-program', ['branch'])).stdout.trim();
      const push = () => new Promise((resolve, reject) => {
        const child = spawn('no-such-program', ['push']);
        let output = '';
        child.stdout.on('data', (chunk) => { output += chunk; });
        child.on('close', (code) => (code === 0 ? resolve(output) : reject(new Error('Push failed'))));
      });
      ${give('branch, push')}`,
  };
}

/** Mistakes in `backEnd` that its tests must notice: the file, the right text and the wrong one. */
export const MISTAKES = [
  ['notes.js', 'note.owner !== user', 'false'],
  ['notes.js', 'note.archived = true', 'note.archived = false'],
  ['notes.js', 'await note.save();', ''],
  ['notes.js', 'find({ owner })', 'find({})'],
  ['notes.js', 'limit(20)', 'limit(10)'],
  ['accounts.js', '!(await verify(user.hash, password))', 'false'],
  ['accounts.js', 'to: user.email', 'to: user.hash'],
  ['accounts.js', 'const user =', 'await connect().catch(() => {}); const user ='],
  ['git.js', "['branch']", "['tag']"],
  ['git.js', 'code === 0', 'true'],
];
