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
      exports.titleOf = async (id) => {
        try {
          return (await orm.getRepository('notes').findOne({ id, deleted: false })).title;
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
