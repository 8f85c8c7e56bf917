import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { writeTree } from '../support/file-tree.js';

const COMMAND = path.resolve(JSON.parse(readFileSync('package.json', 'utf8')).bin.fossick);
const PAGES = ['README.md', ...readdirSync('docs').flatMap((name) => (name.endsWith('.md') ? `docs/${name}` : []))];

/** Every line of a code block that starts with the command, as its words. Those that need a Redis have tests of their own. */
const commands = PAGES.flatMap((page) => [
  ...readFileSync(page, 'utf8').matchAll(/^(?:npx )?fossick (.*?)(?: +# .*)?$/gm),
])
  .map(([, line]) => line)
  .filter(
    (line, index, lines) =>
      lines.indexOf(line) === index && /^[a-z]+( +(-|src\/|hang-).*)?$/.test(line) && !line.includes('--queue'),
  )
  .map((line) => line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', '')));

const CLASSES = ['Queue', 'Range', 'SemVer'];
const source = (limit) =>
  CLASSES.map((name) => `exports.${name} = class ${name} { fits(n) { return n < ${limit}; } };`).join('\n');

const SEARCH = ['--max-sequences', '20', '--sandbox', 'process'];
const ALONE = [...SEARCH, '--jobs', '1'];
const ONE_CLASS = ['--class', 'Queue'];

/** The same command with its limits turned down: other tests show what a long run does. */
function shortened([name, ...words]) {
  const isLong = (word) => word === '--budget' || word === '--max-sequences' || word === '--runs';
  const rest = words.filter((word, i) => !isLong(word) && !isLong(words[i - 1]));
  const scoring = ['--mutants', '0', ...(words.includes('--class') ? [] : ONE_CLASS)];
  const limits = {
    generate: ALONE,
    explore: ALONE,
    replay: words.includes('--against') ? ALONE : [],
    compete: [...ALONE, ...scoring],
    score: scoring,
    analyze: [...SEARCH, ...(words.includes('--landscape') ? ['--generations', '2'] : [])],
  };
  return [name, ...rest, ...(limits[name] ?? [])];
}

t.test('the commands that the manual shows work', async (t) => {
  const manifest = { name: 'shown', main: 'index.js' };
  const folder = writeTree(t, {
    'shown/package.json': manifest,
    'shown/.gitignore': 'node_modules\n.fossick\n',
    'shown/index.js': source(3),
    'shown/src/parse.ts': 'export function parse(text: string): number { return text === "" ? 0 : 1; }',
    'before-the-fix/package.json': manifest,
    'before-the-fix/index.js': source(2),
  });
  const cwd = path.join(folder, 'shown');
  const run = (program, args) => spawnSync(program, args, { cwd, env: { PATH: process.env.PATH }, encoding: 'utf8' });
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  run('git', ['init', '-b', 'main']);
  run('git', ['add', '.']);
  run('git', [...author, 'commit', '-m', 'Start']);
  run('git', ['update-ref', 'refs/remotes/origin/main', 'main']);
  run('git', ['rm', '--cached', 'index.js']);

  t.ok(commands.length >= 12);
  // Scoring runs each test file several times, so it comes while there are the fewest.
  const isEarly = ([name, ...words]) => name === 'score' || (name === 'generate' && words.includes('--only'));
  for (const words of commands.toSorted((a, b) => isEarly(b) - isEarly(a))) {
    const { status, stderr } = run(process.execPath, [COMMAND, ...shortened(words)]);
    if (words[1]?.startsWith('hang-')) t.match(stderr, words[1], 'an id that nothing has is named');
    else t.equal(status, 0, words.join(' '), { stderr });
  }
});
