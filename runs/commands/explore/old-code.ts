import type { TestCase } from '../../../engine/model/test-case.js';
import { unitsOf } from '../../changes/fingerprints.js';
import { changedStatements, readerOf } from '../../changes/top-level.js';
import type { Settled } from '../../findings/settle.js';
import { measure } from '../../pipeline/suite.js';
import type { WorkerPool } from '../../search/worker-pool.js';
import type { Baseline } from '../../stored/state/state.js';

/** Marks the new findings whose calls run only through code that the last run had too: its search missed them. */
export async function markOldCode(workers: WorkerPool, settled: Settled, baseline: Baseline): Promise<Settled> {
  if (baseline.run === 0 || settled.reported.every(({ known }) => known)) return settled;
  const { subject } = workers.prepared;
  const known = new Set(baseline.functions);
  const readers = subject.files.map((file) => readerOf(file, changedStatements(file, known), subject.files));
  const changed = new Set(
    unitsOf(subject).flatMap((unit) =>
      !known.has(unit.fingerprint) || readers.some((reads) => reads(unit)) ? (unit.target ?? []) : [],
    ),
  );
  const reported = [...settled.reported];
  for (const [at, finding] of settled.findings.entries()) {
    // Only the watchdog can stop a finding that has no basis, so there is no telling where it goes.
    if (reported[at]!.known || (changed.size > 0 && !finding.basis)) continue;
    const test: TestCase = { ...finding, focus: finding.sequence.length - 1, file: '', assertions: [] };
    const [reached] = changed.size > 0 ? await measure(workers, [test]) : [[]];
    if (reached?.every((id) => !changed.has(id))) reported[at] = { ...reported[at]!, inOldCode: true };
  }
  return { ...settled, reported };
}
