import { groupBy } from '../../../engine/group-by.js';
import type { Report } from '../../report/report.js';
import type { Terminal } from '../terminal.js';
import { indented, section, wrapped } from './layout.js';

const MOST_NAMES = 12;

export function replaced(report: Report, { paint, width }: Terminal): string[] {
  const lines = [...groupBy(report.replaced ?? [], ({ reason }) => reason)].flatMap(([reason, group]) => {
    const names = group.slice(0, MOST_NAMES).map(({ name }) => name);
    const more = group.length > MOST_NAMES ? ` and ${group.length - MOST_NAMES} more` : '';
    return [...wrapped(names.join(', ') + more, width - 3), ...indented([paint.dim(reason)])];
  });
  return section(paint.bold('Replaced in the tests'), lines);
}
