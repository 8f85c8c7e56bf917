import { type Finding, isCredible } from '../../../engine/model/finding.js';
import { idOf } from '../../findings/id.js';
import { type Settled, type SettleInput, settleFindings } from '../../findings/settle.js';
import type { Report } from '../../report/report.js';
import type { FindingRecord } from '../../stored/state/state.js';
import type { Resumed } from './resume.js';

const MOST_DOUBTFUL = 100;
const MOST_FIXED = 200;

type UpdateInput = Omit<SettleInput, 'found' | 'earlier'>;

export interface FindingUpdate {
  readonly settled: Settled;
  readonly fixed: NonNullable<Report['fixed']>;
  readonly records: readonly FindingRecord[];
}

/** The stored findings, and as unreported what the search has found besides. */
export function recordsOf({ state, corpus }: Pick<Resumed, 'state' | 'corpus'>): FindingRecord[] {
  const records = new Map(state.findings.map((record) => [record.finding.cause, record]));
  let doubtful = 0;
  for (const finding of corpus.findings.best()) {
    const stored = records.get(finding.cause);
    if (stored?.status === 'open' || stored?.finding === finding) continue;
    if (isCredible(finding) || (!stored && ++doubtful <= MOST_DOUBTFUL))
      records.set(finding.cause, { finding, status: 'unreported', run: state.run });
  }
  return [...records.values()];
}

/** Confirms and writes the findings, and tells the new from those still open and those that are fixed. */
export async function updateFindings(resumed: Resumed, input: UpdateInput): Promise<FindingUpdate> {
  const { run } = resumed.state;
  const all = recordsOf(resumed);
  const earlier = all.filter(({ status }) => status === 'open').map(({ finding }) => finding);
  const settled = await settleFindings({ ...input, found: resumed.corpus.findings, earlier });
  const { fixed } = settled;
  const holding = new Set(settled.findings.map(({ cause }) => cause));

  const recorded = (status: FindingRecord['status']) => (finding: Finding) => ({ finding, status, run });
  const rest = all.filter(({ finding }) => !holding.has(finding.cause) && !fixed.includes(finding));
  const withStatus = (wanted: FindingRecord['status']) => rest.filter(({ status }) => status === wanted);
  const records = [
    ...settled.findings.map(recorded('open')),
    ...fixed.map(recorded('fixed')),
    ...withStatus('open'),
    // What could not be confirmed gets one more night.
    ...withStatus('unreported').filter((record) => record.run === run),
    ...withStatus('fixed')
      .sort((a, b) => b.run - a.run)
      .slice(0, MOST_FIXED),
  ];
  return { settled, records, fixed: fixed.map((one) => ({ id: idOf(one), kind: one.kind, operation: one.operation })) };
}
