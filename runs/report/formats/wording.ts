import { counted } from '../../words.js';
import type { Change, Report, ReportedFinding } from '../report.js';

/** `2 new findings, 1 still open, 1 fixed; 3 changes of behaviour` */
export function newsOf({ findings, fixed = [], changes }: Report): string {
  const open = findings.filter(({ known }) => known).length;
  const fresh = counted(findings.length - open, 'new finding');
  const changed = counted(changes.length, 'change');
  return `${fresh}, ${open} still open, ${fixed.length} fixed; ${changed} of behaviour`;
}

export const IN_OLD_CODE = 'The last run had this code too, and its search missed it.';

export function findingTitle({ operation, kind }: Pick<ReportedFinding, 'operation' | 'kind'>): string {
  return `${operation}: ${kind}`;
}

export function findingText({ calls, expected, actual, inOldCode }: ReportedFinding): string {
  return `${calls.trim()}\n// expected: ${expected}\n// actual: ${actual}${inOldCode ? `\n// ${IN_OLD_CODE}` : ''}`;
}

export function changeTitle({ cause, operation, source }: Change): string {
  return `${cause ?? operation}${source ? ` (${source.file}:${source.line})` : ''}`;
}

export function changeText({ call, before, now }: Change): string {
  return `${call.trim()}\n// before: ${before}\n// now: ${now}`;
}

/** What else differs for the same cause; empty if nothing does. */
export function changeReach({ calls = 1, operations = [] }: Change): string {
  const shown = operations.length > 6 ? [...operations.slice(0, 5), `${operations.length - 5} more`] : operations;
  return calls > 1 ? `The smallest of ${counted(calls, 'call')} that differ, in ${shown.join(', ')}.` : '';
}

export const leftOutText = (doubtful: number): string =>
  `Left out: ${counted(doubtful, 'finding')} on input that the code is probably not meant to take. Add --doubtful to see more.`;
