import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { confirmTests } from '../../runs/suite/confirm/confirm.js';
import { readSuite } from '../../runs/suite/read.js';
import { writeSuite } from '../../runs/suite/write.js';
import { openSubject } from '../../sandbox/open-subject.js';

export const MODULES = fileURLToPath(new URL('../../node_modules', import.meta.url));
export const KIT = readFileSync(new URL('../fixtures/printing/kit.js', import.meta.url), 'utf8');

/** A temporary package that holds `files` and can use our test runners. Its first file is its entry. */
export function testProject(t, files, layout = {}, more = {}) {
  const root = realpathSync(mkdtempSync(path.join(tmpdir(), 'fossick suité-')));
  t.teardown(() => rmSync(root, { recursive: true, force: true }));
  for (const [name, text] of Object.entries({ 'package.json': '{}', ...files })) {
    mkdirSync(path.dirname(path.join(root, name)), { recursive: true });
    writeFileSync(path.join(root, name), text);
  }
  symlinkSync(MODULES, path.join(root, 'node_modules'), 'junction');
  const [[module, source]] = Object.entries(files);
  const tests = {
    framework: 'node',
    language: 'javascript',
    format: 'commonjs',
    suffix: '.test.js',
    importExtension: '.js',
    command: 'node --test',
  };
  return {
    root,
    home: root,
    name: 'kit',
    entries: [
      { module, format: /^export /m.test(source) ? 'module' : 'commonjs', name: 'kit', reachesOutside: 'env' in more },
    ],
    typings: {},
    env: {},
    setup: [],
    aliases: {},
    runner: { framework: layout.framework ?? 'node', home: root, configuration: { operands: [], parts: [] } },
    tests: { ...tests, folder: path.join(root, 'generated'), ...layout },
    ...more,
  };
}

const planOf = (add, more = {}) => ({
  add,
  replace: new Map(),
  command: 'fossick generate',
  ...more,
});

/** Writes `add` as a later run would, and gives the result with the text of each file. */
export async function write(project, add, more) {
  const stored = await readSuite(project);
  const written = await writeSuite(project, stored, planOf(add, typeof more === 'function' ? more(stored) : more));
  return { ...written, texts: written.files.map((file) => readFileSync(path.join(project.root, file.path), 'utf8')) };
}

export const confirm = async (project, tests, options) =>
  confirmTests(project, await openSubject(project), tests, { limitMs: 60_000, ...options });

/** Runs Node in the project, outside our own test runner's reach. */
export function runNode(project, args, env = {}) {
  const options = { cwd: project.root, env: { PATH: process.env.PATH, NO_COLOR: '1', ...env }, encoding: 'utf8' };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
  return { status, output: stdout + stderr };
}
