import { readFileSync } from 'node:fs';
import t from 'tap';
import { CJS, holds, NEWEST_NODE, TS } from './project.js';

const { engines } = JSON.parse(readFileSync(new URL('../../package.json', import.meta.url), 'utf8'));
const [OLDEST_NODE] = /[\d.]+/.exec(engines.node);

t.test(`node:test on Node ${OLDEST_NODE}`, async (t) => {
  holds(t, { files: { 'index.js': CJS }, test: 'node --test', node: OLDEST_NODE });
});

t.test(`Node ${NEWEST_NODE} strips the types itself`, async (t) => {
  const setUp = { files: { 'index.ts': TS }, manifest: { type: 'module' }, test: 'node --test', node: NEWEST_NODE };
  const { report, passes } = holds(t, setUp);
  t.match(report.suite.command, /^node --test /);
  passes(report.suite.command);
});

t.test(`code that flushes a file gets a test on Node ${NEWEST_NODE}`, async (t) => {
  const save = `const fs = require('fs');
    exports.save = (path) => {
      const file = fs.openSync(path, 'w');
      fs.fsyncSync(file);
      fs.closeSync(file);
      return 'saved';
    };`;
  holds(t, { files: { 'index.js': save }, test: 'node --test', node: NEWEST_NODE }, ["'saved';", "'lost';"]);
});
