import type { Finding } from '../../../engine/model/finding.js';
import type { FindingRecord } from '../../stored/state/state.js';

/**
 * A cause names its file and its function, so it changes when code moves. An open finding whose calls fail as they did,
 * but under a cause that is not open, takes that cause and is not new. `found` is what running those calls gave.
 */
export function relocated(records: readonly FindingRecord[], found: readonly Finding[]): FindingRecord[] {
  const open = new Set(records.flatMap(({ finding, status }) => (status === 'open' ? finding.cause : [])));
  const taken = new Set<string>();
  const current = records.map((record) => {
    const { finding, status } = record;
    if (status !== 'open') return record;
    const now =
      found.find(({ cause }) => cause === finding.cause) ??
      found.find(
        ({ cause, kind, operation, actual }) =>
          !open.has(cause) &&
          !taken.has(cause) &&
          kind === finding.kind &&
          operation === finding.operation &&
          actual === finding.actual,
      );
    if (!now) return record;
    taken.add(now.cause);
    return { ...record, finding: { ...finding, cause: now.cause, source: now.source } };
  });
  return current.filter(({ finding, status }) => status === 'open' || !taken.has(finding.cause));
}
