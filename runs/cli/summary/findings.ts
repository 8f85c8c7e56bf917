import { IN_OLD_CODE, leftOutText } from '../../report/formats/wording.js';
import type { Report } from '../../report/report.js';
import { clipped } from '../../visible.js';
import { counted } from '../../words.js';
import type { Terminal } from '../terminal.js';
import { codeLines, firstOf, indented, section, wrapped } from './layout.js';

/** `locate` turns a path in the report folder into one that the user can open. */
export function findings(report: Report, terminal: Terminal, locate: (file: string) => string): string[] {
  const { paint } = terminal;
  const lines = firstOf(report.findings, 5, terminal, (finding) => {
    const { operation, kind, id, calls, expected, actual, source, file } = finding;
    const title = `${paint.bold(clipped(operation, 80))}: ${clipped(kind, 60)} ${paint.dim(`[${clipped(id, 80)}]`)}`;
    const facts = [
      ...codeLines(calls).map((line) => paint.cyan(line)),
      fact('expected', expected, terminal),
      fact('actual', actual, terminal),
      ...(source ? [fact('at', `${source.file}:${source.line}  ${source.text.trim()}`, terminal)] : []),
      ...(finding.inOldCode ? [fact('since', IN_OLD_CODE, terminal)] : []),
      fact('test', locate(file), terminal),
    ];
    return [...(finding === report.findings[0] ? [] : ['']), title, ...indented(facts)];
  });
  return [
    ...section(paint.bold.red(counted(report.findings.length, 'finding')), lines),
    ...(report.doubtful > 0
      ? ['', ...wrapped(leftOutText(report.doubtful), terminal.width).map((line) => paint.dim(line))]
      : []),
  ];
}

export function changes(report: Report, terminal: Terminal): string[] {
  const { paint } = terminal;
  return section(
    paint.bold.yellow(`${counted(report.changes.length, 'change')} of behaviour`),
    firstOf(report.changes, 5, terminal, ({ operation, call, before, now }) => [
      paint.bold(clipped(operation, 80)),
      ...indented(codeLines(call).map((line) => paint.cyan(line))),
      ...indented([fact('before', before, terminal), fact('now', now, terminal)]),
    ]).concat(report.changes.length > 0 ? paint.dim('With --update, the tests record the new results.') : []),
  );
}

function fact(label: string, text: string, { paint }: Terminal): string {
  return paint.dim(label.padEnd(10)) + clipped(text, 300);
}
