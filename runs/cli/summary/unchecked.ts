import type { Report } from '../../report/report.js';
import type { Terminal } from '../terminal.js';
import { firstOf, section, wrapped } from './layout.js';

/** What makes the figures untrue. The rest of `unchecked` is among the gaps, and is told only when it fails a gate. */
export function unchecked(report: Report, terminal: Terminal): string[] {
  const telling = report.unchecked?.filter(({ gates }) => gates.includes('coverage')) ?? [];
  return section(
    terminal.paint.bold.yellow('Not checked'),
    firstOf(telling, 5, terminal, ({ reason }) => wrapped(reason, terminal.width - 3)),
  );
}
