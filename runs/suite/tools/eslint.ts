import path from 'node:path';
import picomatch from 'picomatch';
import { groupBy } from '../../../engine/group-by.js';
import { isInside, relativePath } from '../../../sandbox/paths.js';
import { flagsAmong, operandsOf } from '../../runners/arguments.js';
import { complaintIn } from '../../runners/file-result.js';
import { binaryOf, majorOf } from '../../runners/installed.js';
import { SUPPORT_FILE } from '../style.js';
import { belowHeader, editLines } from './comments.js';
import { type Complaint, hasInstalled, startsOf, type Tool, type ToolRun } from './tool.js';

interface Problem extends Complaint {
  /** None if the file cannot be parsed. */
  readonly rule?: string | null | undefined;
}

interface Linted {
  readonly filePath: string;
  readonly messages: { ruleId: string | null; line?: number; message: string; severity: number; fatal?: boolean }[];
}

/** ESLint, and the programs that run it with rules of their own. */
const PROGRAMS = ['xo', 'standard', 'semistandard', 'ts-standard', 'eslint'];
const SETTINGS = /^(-c|--(config|ignore-path|ignore-pattern|rulesdir|env|parser))$/;
const WIDTH = 76;

const programOf = (home: string): string | undefined => {
  const installed = PROGRAMS.filter((name) => hasInstalled(name, home));
  return installed.find((name) => startsOf(name, home).length > 0) ?? installed[0];
};

export const eslint: Tool = {
  name: 'ESLint',
  ms: 3000,
  isUsed(home, file) {
    const program = programOf(home);
    const lists = program ? startsOf(program, home).map(({ args }) => operandsOf(home, args)) : [];
    const covers = (operand: string) =>
      isInside(path.resolve(home, operand), file) || picomatch.isMatch(relativePath(home, file), operand);
    return !!program && (lists.length === 0 || lists.some((own) => own.length === 0 || own.some(covers)));
  },
  async fix(run) {
    const { copy } = run.container;
    for (const file of run.files) editLines(copy, file, withoutOurComment);
    let problems = await lint(run);
    const unparsed = new Set(problems.flatMap(({ rule, file, line }) => (rule || !line ? [] : file)));
    const major = majorOf('eslint', run.home);
    if (unparsed.size > 0 && major < 9) {
      // The project's own code may keep to an older syntax.
      const comment = `/* eslint-env ${major < 6 ? 'es6' : 'es2020'} */`;
      for (const file of unparsed)
        editLines(copy, file, (lines) => (lines.includes(comment) ? lines : belowHeader(lines, comment)));
      problems = await lint(run);
    }
    for (const [file, own] of groupBy(
      problems.filter(({ rule }) => rule),
      (problem) => problem.file,
    )) {
      const comment = disabling(own.map(({ rule }) => rule!));
      const isOfFirstLine = own.some(({ line = 1 }) => line <= 1);
      editLines(copy, file, (lines) => (isOfFirstLine ? [...comment, ...lines] : belowHeader(lines, ...comment)));
    }
    // Before version 9, it finds no `.cjs` file in a folder.
    return problems.filter(({ rule, file }) => !rule && (major >= 9 || !file.endsWith(SUPPORT_FILE)));
  },
};

/** Applies the linter's fixes, and gives what would still fail the project's script. */
async function lint({ container, home, files, limitMs, onlyChecks }: ToolRun): Promise<Problem[]> {
  const { copy } = container;
  const program = programOf(home)!;
  const starts = startsOf(program, home);
  const format = { eslint: ['--format', 'json'], xo: ['--reporter=json'] }[program] ?? ['--verbose'];
  const names = files.map((file) => relativePath(home, file));
  const fix = onlyChecks ? '--no-fix' : '--fix';
  // `standard` 17 does not know `--verbose`, and would take a file after it for its value.
  const args = [binaryOf(program, home), ...flagsAmong(starts[0]?.args, SETTINGS), ...format, fix, ...names];
  const { stdout, stderr, succeeded } = await container.run({ args, cwd: copy.of(home), env: starts[0]?.env, limitMs });
  const least = starts.some((start) => start.args.some((word) => word.startsWith('--max-warnings'))) ? 1 : 2;
  const linted: Linted[] = JSON.parse(/^\[\{.*/m.exec(stdout)?.[0] ?? '[]');
  const problems: Problem[] = linted.flatMap(({ filePath, messages }) =>
    messages
      .filter(({ ruleId, fatal, severity }) => fatal || (ruleId && severity >= least))
      .map(({ ruleId, line, message }) => ({ file: copy.original(filePath), line, rule: ruleId, message })),
  );
  for (const [, file, line, message, rule] of stdout.matchAll(/^ {2}(.+?):(\d+):\d+: (.*?)(?: \(([\w@/-]+)\))?$/gm))
    if (rule !== 'warning')
      problems.push({
        file: copy.original(file!),
        line: Number(line),
        message: message!,
        rule: rule === 'null' ? null : rule,
      });
  if (succeeded || problems.length > 0 || /couldn't find (a configuration|an eslint)/.test(stderr)) return problems;
  throw new Error(copy.original(complaintIn(`${stderr}\n${stdout}`.replace(/^(Oops|ESLint: ).*/gm, ''))));
}

/** A comment that names the rules which a recorded test cannot keep, in lines of a width that any style allows. */
function disabling(rules: readonly string[]): string[] {
  const lines = ['/* eslint-disable'];
  for (const rule of [...new Set(rules)].sort()) {
    if (`${lines.at(-1)} ${rule}`.length > WIDTH && lines.at(-1)!.endsWith(',')) lines.push('  ');
    lines.push(`${lines.pop()} ${rule},`);
  }
  return lines.with(-1, lines.at(-1)!.replace(/,$/, ' */'));
}

function withoutOurComment(lines: string[]): string[] {
  const start = lines.slice(0, 2).findIndex((line) => /^\/\* eslint-disable [\w@]/.test(line));
  const end = lines.findIndex((line, at) => at >= start && line.includes('*/'));
  return start < 0 ? lines : lines.toSpliced(start, end - start + 1);
}
