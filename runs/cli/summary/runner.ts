import type { Report } from '../../report/report.js';
import type { Terminal } from '../terminal.js';
import { section, wrapped } from './layout.js';

export function runnerProblems({ suite: { problems = [] } }: Report, { paint, width }: Terminal): string[] {
  return section(
    paint.bold.yellow("The project's own checks"),
    problems.flatMap((problem) => wrapped(problem, width - 3)),
  );
}
