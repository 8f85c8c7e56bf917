import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { writeTree } from './file-tree.js';

const COMMAND = path.resolve('dist/runs/cli/main.js');
const QUICK = ['--max-sequences', '150', '--jobs', '1', '--sandbox', 'process'];
const AUTHOR = ['-c', 'user.name=A', '-c', 'user.email=a@example.com', '-c', 'commit.gpgsign=false'];

/** Kills the command just before its Nth change to a folder of tests. */
const KILLER = `const fs = require('node:fs');
let left = Number(process.env.KILL_AT);
for (const name of ['renameSync', 'rmSync']) {
  const real = fs[name];
  fs[name] = (...args) => {
    const file = String(args[name === 'rmSync' ? 0 : 1]);
    if (file.startsWith(process.cwd() + '/test/') && !/\\.(tmp|lock)$/.test(file) && --left === 0) process.kill(process.pid, 'SIGKILL');
    return real(...args);
  };
}
require('node:module').syncBuiltinESMExports();`;

/** An application in a git repository, and the steps that a team takes in it. */
export class Repository {
  constructor(t, files) {
    const manifest = { name: 'shop', scripts: { start: 'node src/server.js' } };
    this.root = writeTree(t, { 'package.json': manifest, '.gitignore': 'node_modules\n', ...files });
    this.killer = path.join(writeTree(t, { 'killer.cjs': KILLER }), 'killer.cjs');
    this.git('init', '-qb', 'main');
  }

  run(program, args, env) {
    const options = { cwd: this.root, env: { PATH: process.env.PATH, NO_COLOR: '1', ...env }, encoding: 'utf8' };
    const { status, stdout, stderr } = spawnSync(program, args, options);
    return { status, output: stdout + stderr };
  }

  git = (...args) => this.run('git', [...AUTHOR, ...args]);
  fossick = (args, env) => this.run(process.execPath, [COMMAND, args[0], ...QUICK, ...args.slice(1)], env);
  generate = (...flags) => this.fossick(['generate', ...flags]);
  generateKilled = (at, ...flags) =>
    this.run(process.execPath, ['-r', this.killer, COMMAND, 'generate', ...QUICK, ...flags], { KILL_AT: `${at}` });
  test = () => this.run(process.execPath, ['--test', ...this.testFiles()]);
  status = () => this.git('status', '--porcelain').output;
  read = (name) => readFileSync(path.join(this.root, name), 'utf8');
  report = () => JSON.parse(this.read('node_modules/.cache/fossick/report.json'));
  written = () => this.testFiles().map(this.read).join('\n');
  edit = (name, from, to) => this.write(name, this.read(name).replaceAll(from, to));

  commit() {
    this.git('add', '-A');
    this.git('commit', '-qm', 'Step');
  }

  write(name, text) {
    mkdirSync(path.dirname(path.join(this.root, name)), { recursive: true });
    writeFileSync(path.join(this.root, name), text);
  }

  move(from, to) {
    mkdirSync(path.dirname(path.join(this.root, to)), { recursive: true });
    renameSync(path.join(this.root, from), path.join(this.root, to));
  }

  list = (folder, pattern) =>
    readdirSync(path.join(this.root, folder), { recursive: true })
      .filter((name) => pattern.test(name))
      .map((name) => path.posix.join(folder, name))
      .sort();
  testFiles = () => this.list('test', /\.test\.js$/);
}
