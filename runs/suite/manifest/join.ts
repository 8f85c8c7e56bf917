import { groupBy } from '../../../engine/group-by.js';
import type { FileRecord, TestRecord } from '../manifest.js';

/** The record once for each module that the file tests. One with no tests goes by its own name. */
export function byModule(record: FileRecord): [module: string, record: FileRecord][] {
  if (record.tests.length === 0) return [[record.file, record]];
  return [...groupBy(record.tests, ({ test }) => test.file)].map(([module, tests]) => [module, { ...record, tests }]);
}

/** One record for several accounts of a file. A test that only some of them have is uncertain. */
export function reconcile(versions: readonly FileRecord[]): FileRecord {
  const copies = groupBy(
    versions.flatMap(({ tests }) => tests),
    ({ fingerprint }) => fingerprint,
  );
  const tests = [...copies.values()].map(
    (own): TestRecord => (own.length < versions.length ? { ...own[0]!, uncertain: true } : own[0]!),
  );
  return { ...versions[0]!, tests };
}

/** A record for each file, from lines that each speak of one module. After a merge, several may speak of the same. */
export function joinRecords(lines: readonly FileRecord[]): FileRecord[] {
  return [...groupBy(lines, ({ file }) => file).values()].map((own) => {
    const modules = [...groupBy(own.flatMap(byModule), ([module]) => module).values()];
    const tests = modules.flatMap((versions) => reconcile(versions.map(([, record]) => record)).tests);
    return reconcile([{ ...own[0]!, tests }]);
  });
}
