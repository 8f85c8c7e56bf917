import { createRequire } from 'node:module';
import path from 'node:path';
import { runInThisContext } from 'node:vm';
import { createLinker } from '../../sandbox/modules/linker.js';
import { openSubject } from '../../sandbox/open-subject.js';
import { createProbes } from '../../sandbox/probes/probes.js';
import { writeTree } from './file-tree.js';

const require = createRequire(import.meta.url);

/**
 * Opens a package and links it in this process. A fixture calls `require('node:test').misbehave(verdict)` to earn a
 * verdict of the guard.
 */
export async function link(root, modules, { build = 'plain', setup = [], aliases = {}, tsconfig } = {}) {
  const entries = modules.map((module) => ({ module, format: 'commonjs', name: 'subject' }));
  const subject = await openSubject({ root, entries, env: {}, setup, aliases, tsconfig });
  const { runtime } = createProbes({ targets: subject.targets.length, mutants: 0 });
  let verdict;
  const misbehave = (what) => {
    verdict = what;
  };
  const linker = createLinker({
    ask: (request) => subject.serve(build, request),
    evaluate: (code, filename) => runInThisContext(code, { filename }),
    builtin: (name) => (name === 'test' ? { misbehave } : require(`node:${name}`)),
    settle: () => process._tickCallback(),
    runtime,
    locals: ['Object', 'Array'],
    guard(load) {
      verdict = undefined;
      load();
      return verdict;
    },
  });
  // Microtasks can be run only from outside one.
  const load = () => new Promise((resolve) => setImmediate(() => resolve(linker.load(entries, setup))));
  return { subject, load, ...(await load()) };
}

/** The same for files that are written first. `folder` is the package's place among them. */
export function linkTree(t, files, modules, { folder = '.', ...options } = {}) {
  const root = path.join(writeTree(t, files), folder);
  const tsconfig = 'tsconfig.json' in files ? path.join(root, 'tsconfig.json') : undefined;
  const aliases = Object.entries(options.aliases ?? {}).map(([name, to]) => [name, path.join(root, to)]);
  return link(root, modules, { ...options, tsconfig, aliases: Object.fromEntries(aliases) });
}
