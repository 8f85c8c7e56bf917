import { encode } from '../../../engine/model/codec.js';
import type { Target } from '../../../engine/model/layout.js';
import type { Subject } from '../../../sandbox/subject.js';
import type { OwnTestsReport } from '../../report/report.js';
import { survivorsOf } from '../../report/survivors.js';
import type { OwnTests } from '../../search/own-tests.js';
import type { Suite } from '../suite.js';
import type { AllSource } from './all-source.js';

export function ownTestsOf(own: OwnTests, suite: Suite, subject: Subject, source: AllSource): OwnTestsReport {
  const { targets } = source;
  const count = (kind: Target['kind']) => ({
    covered: [...own.covered].filter((id) => targets[id]!.kind === kind).length,
    total: targets.filter((target) => target.kind === kind).length,
  });
  const { tests = [], leftOut = 0 } = suite.gaps ?? {};
  const gains = new Map(Array.from(tests, ([{ test }, gain]) => [encode(test.sequence), gain]));
  const additions = suite.written.files.flatMap(({ path: file, tests }) =>
    tests.flatMap(({ test, title, line }) => {
      const gain = gains.get(encode(test.sequence));
      if (!gain) return [];
      const covers = gain.targets
        .map((id) => targets[id]!)
        .map(({ kind, file, start, end }) => ({ kind, file, start, end }));
      const killed = gain.mutants.filter((id) => suite.killed.has(id)).map((id) => subject.mutants()[id]!);
      return { file, title, line, covers, kills: survivorsOf(killed, subject.files) };
    }),
  );
  return {
    ...own.tally,
    coverage: { statements: count('statement'), branches: count('branch'), functions: count('function') },
    additions,
    leftOut,
  };
}
