import type { LoadFailure } from '../../engine/model/entry.js';
import { adviceFor } from '../project/load-advice.js';
import { counted } from '../words.js';
import { loadFailureLine, loadFailuresByCause } from './figures.js';

const MOST_CAUSES = 8;
const MOST_MODULES = 3;

/** For the message of a run that ends without a summary: the failures by cause, each group with its fix. */
export function describeLoadFailures(failures: readonly LoadFailure[]): string {
  const loadFailures = failures.map((failure) => ({ ...failure, fix: adviceFor(failure) }));
  const groups = loadFailuresByCause({ loadFailures }).map(({ cause, fix, modules }) => {
    const lines = [...firstOf(modules.map(loadFailureLine), MOST_MODULES), ...(fix ? [fix] : [])];
    return [cause, ...lines].join('\n    ');
  });
  return [`${counted(failures.length, 'module')} did not load:`, ...firstOf(groups, MOST_CAUSES)].join('\n  ');
}

function firstOf(lines: readonly string[], most: number): readonly string[] {
  return lines.length <= most ? lines : [...lines.slice(0, most), `… and ${lines.length - most} more`];
}
