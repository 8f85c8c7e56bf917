import { byMerit, doubted, type Finding, isCredible, needsNeighbour } from '../../engine/model/finding.js';
import type { Statement } from '../../engine/model/sequence.js';
import { FindingSet } from '../../engine/oracles/finding-set.js';
import type { Settings } from '../config/settings.js';
import type { ReportedFinding } from '../report/report.js';
import type { WorkerPool } from '../search/worker-pool.js';
import { type Confirmable, checkFindings } from './confirm.js';
import { withoutEchoes } from './echoes.js';
import { findingsOfHazards, partsOf } from './hazards.js';
import { idOf } from './id.js';
import { inEveryZone } from './time-zones.js';
import { printable, writeFindings } from './write.js';

const MOST_WRITTEN = 50;
const MOST_HANGS = 6;
const MOST_PARTS = 4;
/** Shrinking can rid a finding of its junk, so those that are nearly credible get their chance. */
const WORTH_REFINING = 0.25;
const REFINE_LIMIT_MS = 2500;
const LEAST_CONFIRM_MS = 2500;

export interface SettleInput {
  /** Of the coverage build, whose probes know best which inputs the code handles. */
  readonly workers: WorkerPool;
  readonly found: FindingSet;
  /** What earlier runs reported. Those that still hold are reported again, as known. */
  readonly earlier?: readonly Finding[];
  readonly settings: Pick<Settings, 'accept' | 'doubtful'> & { readonly reportDir: string };
  /** The `performance.now()` by which all should be written. Infinite for a counted run. */
  readonly deadline: number;
}

export interface Settled {
  /** The most certain first. */
  readonly reported: ReportedFinding[];
  /** The same findings, as data. */
  readonly findings: Finding[];
  /** The earlier findings whose tests now pass. */
  readonly fixed: Finding[];
  /** How many rest on doubtful input, and were not written. */
  readonly doubtful: number;
}

/** Shrinks the findings, confirms them on the untouched source, and writes a test for each. */
export async function settleFindings(input: SettleInput): Promise<Settled> {
  const { workers, settings, deadline } = input;
  const omitted = workers.prepared.setup.selection.omit.map((source) => new RegExp(source));
  const isOmitted = ({ operation }: Statement) =>
    omitted.some((pattern) => pattern.test(operation.id) || pattern.test(operation.owner));
  const earlier = (input.earlier ?? []).filter(({ sequence }) => !sequence.some(isOmitted));
  const isWanted = (finding: Finding) => settings.doubtful || isCredible(finding);
  const candidates = await refineAll({ ...input, earlier });
  // Its test has the last word on an earlier finding, whatever this run has learnt of the inputs.
  for (const finding of earlier) if (!candidates.variantsOf(finding.cause).some(isWanted)) candidates.add(finding);

  const isOpen = (finding: Finding) => !Object.hasOwn(settings.accept, idOf(finding));
  const open = withoutEchoes(candidates.best()).filter(isOpen);
  let hangs = 0;
  const wanted = open
    .filter((finding) => isWanted(finding) && (finding.kind !== 'hang' || ++hangs <= MOST_HANGS))
    .slice(0, MOST_WRITTEN);
  const chosen = await printable(workers.prepared, wanted, settings.reportDir);
  const limitMs = limitBy(deadline);
  const standings = await checkFindings(workers.prepared, chosen, limitMs);
  const confirmed = chosen.filter((_, i) => standings[i] === 'holds');
  // An earlier finding may have been passed over, as an echo or for lack of room. It stays until its own test passes.
  const silent = earlier.filter(({ cause }) => !confirmed.some((finding) => finding.cause === cause));
  const verdicts = await checkFindings(workers.prepared, silent, limitMs);
  const stillOpen = silent.filter((finding, i) => verdicts[i] === 'holds' && isWanted(finding) && isOpen(finding));
  const findings = await inEveryZone(workers.prepared, [...confirmed, ...stillOpen].sort(byMerit), limitMs);
  const known = new Set(earlier.map(idOf));
  const written = await writeFindings(workers.prepared, findings, settings.reportDir);
  return {
    reported: written.map((finding) => (known.has(finding.id) ? { ...finding, known: true } : finding)),
    findings,
    fixed: silent.filter((_, i) => verdicts[i] === 'fixed'),
    doubtful: open.filter((finding) => !isWanted(finding)).length,
  };
}

/** Refines the best of each cause first, then the runners-up, for as long as there is time. */
async function refineAll({ workers, found, earlier = [], settings, deadline }: SettleInput) {
  const stopped = findingsOfHazards(workers.hazards);
  const refined = new FindingSet();
  const best = found.best();
  const isPromising = ({ confidence }: Finding) => confidence >= WORTH_REFINING;
  const runnersUp = best.flatMap(({ cause }) => found.variantsOf(cause).slice(1).filter(isPromising)).sort(byMerit);
  const [credible, others] = [best.filter(isCredible), best.filter((finding) => !isCredible(finding))];
  const queue = [
    ...credible,
    ...earlier,
    ...stopped,
    ...runnersUp.filter(isCredible),
    ...others.filter((finding) => settings.doubtful || isPromising(finding)),
  ].slice(0, 4 * MOST_WRITTEN);
  const now = performance.now();
  const until = now + Math.max(300, (deadline - now) / 3);
  const judged = new Set<Finding>();
  await workers.work((worker) => {
    const finding = performance.now() < until ? queue.shift() : undefined;
    if (!finding) return undefined;
    return worker.call('refine', { finding }, REFINE_LIMIT_MS).then((result) => () => {
      if (result) judged.add(finding);
      if (result?.refined) refined.add(result.refined);
    });
  });
  // Until it has been refined, a hang may be only slow, and an error may be the caller's.
  for (const finding of best)
    if (!judged.has(finding) && finding.kind !== 'hang')
      refined.add(needsNeighbour(finding) ? doubted(finding) : finding);
  // What the watchdog caught is reported too, unless it makes a call that is already known to hang.
  const hanging = new Set(refined.best().flatMap(({ kind, operation }) => (kind === 'hang' ? operation : [])));
  const unexplained = stopped.filter(({ sequence }) => !sequence.some(({ operation }) => hanging.has(operation.id)));
  for (const finding of await narrowed(workers.prepared, unexplained.slice(0, MOST_HANGS), deadline))
    refined.add(finding);
  return refined;
}

/** For each, the shortest of its parts that hangs by itself. */
async function narrowed(prepared: Confirmable, stopped: readonly Finding[], deadline: number): Promise<Finding[]> {
  const parts = stopped.map((finding) => partsOf(finding).slice(0, MOST_PARTS));
  const all = parts.flat();
  const standings = await checkFindings(prepared, all, limitBy(deadline) / 2);
  return stopped.map((finding, i) => parts[i]!.find((part) => standings[all.indexOf(part)] === 'holds') ?? finding);
}

function limitBy(deadline: number): number {
  return Math.min(30_000, Math.max(LEAST_CONFIRM_MS, deadline - performance.now()));
}
