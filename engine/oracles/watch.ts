import type { Execution } from '../execute/execution.js';
import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { isAccident } from '../execute/verdict.js';
import { CREDIBLE, type Finding, isCredible } from '../model/finding.js';
import type { Sequence } from '../model/sequence.js';
import type { Attempt, Search } from '../search/search.js';
import { Effect } from '../world.js';
import { ALLOWANCE, OracleContext } from './context.js';
import { findingBy } from './describe-finding.js';
import { pollution } from './faults/pollution.js';
import { hang, PATIENT_ALLOWANCE } from './faults/runaway.js';
import { uncaughtError } from './faults/uncaught.js';
import { FindingSet } from './finding-set.js';
import type { Oracle } from './oracle.js';
import { FAULTS, LAWS } from './oracles.js';
import { legitimacyOf } from './trust/legitimacy.js';

const MOST_QUEUED = 50;
/** After this many calls of an operation, fewer of them are tallied. */
const WELL_KNOWN = 600;
const MOST_TRACES = 6;
const MOST_ACQUITTALS = 4;
/** One failure in so many is judged though a simpler one like it has been: it may be more legitimate. */
const SECOND_LOOK = 24;

/** Shows the search's runs to the oracles, and keeps what they find. */
export class Watch {
  readonly context: OracleContext;
  /** Closer looks than there is room for in the middle of an attempt. */
  readonly looks: (() => void)[] = [];
  /** Longer runs of what may be a hang, the more credible first. */
  readonly suspects: (() => void)[] = [];
  private readonly known = new FindingSet();
  private readonly news = new Set<Finding>();
  /** The least cost of a failure that has been judged, by where it arose and in which operation. */
  private readonly cheapest = new Map<number, number>();
  /** The operations that are known to break a law. */
  private readonly blamed = new Set<string>();
  /** By cause and operation: how many suspected hangs came to an end after all. */
  private readonly acquittals = new Map<string, number>();
  private readonly traced = new Set<string>();
  private seen = 0;
  private passedOver = 0;

  constructor(private readonly search: Search) {
    this.context = new OracleContext(search);
    this.context.onFault = (execution) => {
      if (!this.context.evidence.isSettled) this.judgeFailure(execution);
    };
    search.watchers.push((attempt) => this.watch(attempt));
  }

  /** What is new or better since it was last asked. */
  take(): Finding[] {
    const kept = [...this.news].filter((finding) => this.known.variantsOf(finding.cause).includes(finding));
    this.news.clear();
    return kept;
  }

  /** Has `oracle` judge a run, and says whether that gave a finding that is likely to be reported. */
  consult(oracle: Oracle, execution: Execution, isAttack = false): boolean {
    this.context.evidence.isUnderAttack = isAttack;
    const finding = findingBy(oracle, execution, this.context);
    if (finding && this.known.add(finding)) this.news.add(finding);
    if (!finding || !isCredible(finding)) return false;
    if (oracle.vetoes) this.blamed.add(finding.operation);
    return true;
  }

  /** Runs a sequence of the oracles' own making, and judges it as an attempt would be. */
  try(sequence: Sequence, allowance: number): Execution | undefined {
    const execution = this.context.run(sequence, allowance);
    if (execution) this.note(execution);
    return execution;
  }

  /** Whether a regression test of these calls would record a finding that is likely to be reported. */
  shows(sequence: Sequence): boolean {
    const execution = sequence.some(({ operation }) => this.blamed.has(operation.id)) && this.context.run(sequence);
    return execution ? this.breaksLaw(execution) : false;
  }

  /** Finds the calls that changed the built-ins of these names, by halving the archive. */
  trace(damaged: readonly string[]): void {
    const { archive, world } = this.search;
    const name = damaged.find((one) => !this.traced.has(one));
    if (name === undefined || this.traced.size >= MOST_TRACES) return;
    this.traced.add(name);
    let suspects = [...new Set(archive.reached.map((id) => archive.best[id]!))].sort((a, b) => a.cost - b.cost);
    while (suspects.length > 1) {
      const half = suspects.slice(0, suspects.length >> 1);
      for (const { sequence } of half) this.context.run(sequence);
      suspects = world.repair().includes(name) ? half : suspects.slice(half.length);
    }
    const execution = suspects[0] && this.context.run(suspects[0].sequence);
    if (execution) this.consult(pollution, execution);
  }

  private watch({ execution, cost, verdict }: Attempt): boolean {
    const { probes } = this.search.world;
    if (probes.mutant >= 0) return false;
    this.note(execution, cost);
    if (execution.ended !== 'returned') this.judgeFailure(execution, cost);
    // A run that is longer than a law's own may be would only be cut short, and then have to be made again.
    if (verdict !== 'sound' || execution.ended !== 'returned' || execution.steps > ALLOWANCE) return false;
    if (!this.mayEnterSuite(execution, cost)) return false;
    const { hints } = probes;
    const { runs } = this.context;
    probes.hints = undefined;
    const isSuspect = this.breaksLaw(execution);
    // The search goes on to read the probes.
    if (this.context.runs !== runs) this.search.runner.run(execution.sequence, LONG_ALLOWANCE);
    probes.hints = hints;
    return isSuspect;
  }

  /** Whether the run covers something new, or is the simplest for something and calls what is known to be at fault. */
  private mayEnterSuite({ sequence }: Execution, cost: number): boolean {
    const { archive, world } = this.search;
    if (archive.hasNews()) return true;
    if (this.blamed.size === 0 || !sequence.some(({ operation }) => this.blamed.has(operation.id))) return false;
    const { touched, touchedCount } = world.probes;
    for (let i = 0; i < touchedCount; i++) if (cost < (archive.best[touched[i]!]?.cost ?? 0)) return true;
    return false;
  }

  private breaksLaw(execution: Execution): boolean {
    if (execution.ended !== 'returned' || legitimacyOf(execution, 'collection', this.context) < CREDIBLE) return false;
    return LAWS.some((law) => law.vetoes && this.consult(law, execution));
  }

  private note(execution: Execution, cost?: number): void {
    const { ended, error, at, inputs, effects } = execution;
    const { probes } = this.search.world;
    const isClean = ended === 'returned' && probes.coercions === 0;
    // A refusal says nothing of the kind of an input: most strings are not version numbers.
    const tells = ++this.seen % 3 === 0 && (ended === 'returned' || (ended === 'threw' && isAccident(error, probes)));
    const method = tells ? this.context.methodAt(execution, at) : undefined;
    const isWellKnown = method !== undefined && method.calls > WELL_KNOWN && this.seen % 4 !== 0;
    if (method && !isWellKnown && inputs[at]) this.context.handled.record(method, inputs[at], isClean);
    const oracle = effects & Effect.pollutes ? pollution : execution.uncaught ? uncaughtError : undefined;
    if (oracle && this.looks.length < MOST_QUEUED && this.isWorthJudging(execution, cost))
      this.looks.push(() => this.consult(oracle, execution));
  }

  private judgeFailure(execution: Execution, cost?: number): void {
    const { ended, error } = execution;
    if (ended === 'exhausted' && execution.steps < PATIENT_ALLOWANCE) {
      this.suspect(execution);
      return;
    }
    const isFault = ended === 'exhausted' || (ended === 'threw' && isAccident(error, this.search.world.probes));
    if (isFault && this.isWorthJudging(execution, cost)) for (const oracle of FAULTS) this.consult(oracle, execution);
  }

  /** A run that used up a short allowance may be only slow, or on its way to a stack overflow. It gets a longer one. */
  private suspect(execution: Execution): void {
    const finding = findingBy(hang, execution, this.context);
    // Making a known one simpler is left to the shrinker.
    const isWorthIt = (own: Finding) => {
      const known = this.known.variantsOf(own.cause);
      const isLike = ({ cost, confidence, operation }: Finding) =>
        operation === own.operation && confidence >= own.confidence && cost < 1.5 * own.cost;
      const isBetter = known.length === 0 || (isCredible(own) && this.known.wants(own) && !known.some(isLike));
      return isBetter && (this.acquittals.get(own.cause + own.operation) ?? 0) < MOST_ACQUITTALS;
    };
    if (!finding || !isWorthIt(finding)) return;
    const key = finding.cause + finding.operation;
    this.suspects[isCredible(finding) ? 'unshift' : 'push'](() => {
      if (isWorthIt(finding) && this.context.run(finding.sequence, PATIENT_ALLOWANCE)?.ended !== 'exhausted')
        this.acquittals.set(key, (this.acquittals.get(key) ?? 0) + 1);
    });
    this.suspects.splice(MOST_QUEUED);
  }

  /** Our own sequences come without a cost, and are few enough to be judged each time. */
  private isWorthJudging(execution: Execution, cost: number | undefined): boolean {
    if (cost === undefined || execution.ended === 'exhausted') return true;
    const key = this.search.world.probes.last * 8192 + (this.context.methodAt(execution, execution.at)?.index ?? 0);
    if (cost >= (this.cheapest.get(key) ?? Number.POSITIVE_INFINITY)) return ++this.passedOver % SECOND_LOOK === 0;
    this.cheapest.set(key, cost);
    return true;
  }
}
