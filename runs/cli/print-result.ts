import type { RunResult } from '../report/result.js';
import { visible } from '../visible.js';
import type { ExitStatus } from './run-command.js';
import { summary } from './summary/summary.js';
import { terminalOf } from './terminal.js';

export function printResult({ packages, failures }: RunResult): ExitStatus {
  for (const result of packages) process.stdout.write(summary(result, terminalOf(process.stdout), process.cwd()));

  const { paint } = terminalOf(process.stderr);
  for (const failure of failures) process.stderr.write(`${paint.red('failed:')} ${visible(failure)}\n`);
  return failures.length > 0 ? 1 : 0;
}
