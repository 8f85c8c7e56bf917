import type { Execution } from '../execute/execution.js';
import { CREDIBLE } from '../model/finding.js';
import { hashOf } from '../model/hash.js';
import type { Sequence } from '../model/sequence.js';
import type { Attempt, Search } from '../search/search.js';
import { Account, type Terms } from './account.js';
import { ALLOWANCE } from './context.js';
import { backtracking } from './faults/backtracking.js';
import { pollution } from './faults/pollution.js';
import { relationOf } from './laws/comparison.js';
import { invariant } from './laws/invariant.js';
import { LAWS } from './oracles.js';
import { joined, provoked, pumped, repeated } from './provoke.js';
import { Starts } from './starts.js';
import { legitimacyOf } from './trust/legitimacy.js';
import type { Watch } from './watch.js';

const TRIALS: Terms = { share: 0.045, headStart: 120_000, overhead: 30 };
const LOOKS: Terms = { share: 0.005, headStart: 50_000, overhead: 500 };
const SUSPECTS: Terms = { share: 0.008, headStart: 200_000, overhead: 500 };
/** What it costs to judge the inputs of a trial, and to try a law on it. */
const OVERHEAD = { run: 70, law: 120 };
const LONGEST_START = { statements: 10, steps: 1000 };
/** A variation may take this many times the steps of its start before it is suspected of hanging. */
const LATITUDE = 12;
/** The share of trials that go to what has covered new code, while there is any. */
const NEWS_SHARE = 0.25;
const MOST_REMEMBERED = 20_000;
const MOST_TRACES = 6;

/** The oracles' own share of the search: they try the laws on what it has run, and on variations of that. */
export class Trials {
  /** By the operation's id. */
  private readonly starts = new Map<string, Starts>();
  private readonly operations: Starts[] = [];
  /** The hashes of recent trials. */
  private readonly tried = new Set<number>();
  private readonly traced = new Set<string>();
  /** Runs that the user's invariants have yet to see. They see all, whatever that costs. */
  private readonly unchecked: Execution[] = [];
  private readonly accounts: Record<'trials' | 'looks' | 'suspects', Account>;
  /** What has covered new code. Corner cases lie there, so the laws see each as it is. */
  private readonly news: Sequence[] = [];
  private covered = 0;
  private offered = 0;

  constructor(
    private readonly search: Search,
    private readonly watch: Watch,
  ) {
    const open = (terms: Terms) => new Account(search.counts, terms);
    this.accounts = { trials: open(TRIALS), looks: open(LOOKS), suspects: open(SUSPECTS) };
    search.listeners.push((attempt) => this.consider(attempt));
    watch.context.onExample = (sequence) =>
      this.startsOf(sequence).add({ sequence, steps: ALLOWANCE / LATITUDE }, true);
  }

  /** Works until it has had its share of the effort so far. */
  catchUp(): void {
    const { watch, unchecked } = this;
    const { trials, looks, suspects } = this.accounts;
    const { random } = this.search;
    for (let run = unchecked.pop(); run; run = unchecked.pop())
      if (legitimacyOf(run, 'invariant', watch.context) >= CREDIBLE) watch.consult(invariant, run);
    looks.drain(watch.looks);
    suspects.drain(watch.suspects);
    while (this.operations.length > 0 && trials.isOwed) {
      const given = watch.context.evidence.reopened.pop() ?? (random.chance(NEWS_SHARE) ? this.news.pop() : undefined);
      if (given) trials.charge(() => this.tryAllLaws(given));
      else {
        const own = this.neediest();
        own.charge(trials.charge(() => this.tryOne(own)));
      }
    }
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
      for (const { sequence } of half) this.watch.context.run(sequence);
      suspects = world.repair().includes(name) ? half : suspects.slice(half.length);
    }
    const execution = suspects[0] && this.watch.context.run(suspects[0].sequence);
    if (execution) this.watch.consult(pollution, execution);
  }

  /** Of a few operations, the one that has had the least of its due. */
  private neediest(): Starts {
    const few = Array.from({ length: 6 }, () => this.search.random.pick(this.operations));
    return few.reduce((least, own) => (own.served < least.served ? own : least));
  }

  private tryOne(own: Starts): void {
    const { context } = this.watch;
    const start = own.pick();
    const allowance = Math.min(ALLOWANCE, LATITUDE * (start.steps + 30));
    if (own.wantsPumping()) {
      this.pump(own, start.sequence, allowance);
      return;
    }
    let sequence = this.variationOf(start.sequence, own);
    if (!this.isNew(sequence)) {
      sequence = provoked(sequence, context);
      if (!this.isNew(sequence)) return;
    }
    const execution = this.runIfLegitimate(sequence, allowance);
    if (!execution && sequence === start.sequence) own.drop(start);
    if (!execution) return;
    for (const law of own.choose(LAWS)) {
      const { runs } = context;
      const breaks = this.watch.consult(law, execution);
      if (context.runs === runs) continue;
      own.record(law, !breaks);
      this.search.counts.effort += OVERHEAD.law;
    }
  }

  /** Looks for a pattern that backtracks. */
  private pump(own: Starts, start: Sequence, allowance: number): void {
    const { context } = this.watch;
    const { matches } = context;
    const sequence = pumped(start, context);
    const execution = sequence && context.run(sequence, allowance);
    const backtracks = execution !== undefined && this.watch.consult(backtracking, execution);
    own.recordPumping(!backtracks && context.matches > matches);
  }

  private tryAllLaws(sequence: Sequence): void {
    const execution = this.runIfLegitimate(sequence, ALLOWANCE);
    if (execution) for (const law of LAWS) this.watch.consult(law, execution);
  }

  /** What junk does is no evidence for a law or against it. */
  private runIfLegitimate(sequence: Sequence, allowance: number): Execution | undefined {
    this.search.counts.effort += OVERHEAD.run;
    const execution = this.watch.try(sequence, allowance);
    const counts =
      execution?.ended === 'returned' && legitimacyOf(execution, 'round trip', this.watch.context) >= CREDIBLE;
    return counts ? execution : undefined;
  }

  private variationOf(start: Sequence, own: Starts): Sequence {
    const { random } = this.search;
    const { context } = this.watch;
    const sequence = own.mayBeLawful && random.chance(0.5) ? start : provoked(start, context);
    const method = context.methodAt({ sequence }, sequence.length - 1);
    if (method && relationOf(method) && random.chance(0.7)) return joined(own.pick().sequence, sequence);
    return method?.receiver && !method.pure && random.chance(0.3) ? repeated(sequence, random) : sequence;
  }

  private isNew(sequence: Sequence): boolean {
    if (this.tried.size >= MOST_REMEMBERED) this.tried.clear();
    const { size } = this.tried;
    return this.tried.add(hashOf(sequence)).size > size;
  }

  private consider({ execution, oddness }: Attempt): void {
    const { sequence, ended, steps } = execution;
    const { catalog, counts } = this.search;
    const isNews = counts.covered > this.covered;
    this.covered = counts.covered;
    if (catalog.config.invariants.size > 0) this.unchecked.push(execution);
    if (ended !== 'returned' || sequence.length > LONGEST_START.statements) return;
    if (isNews && oddness <= 1) this.news.push(sequence);
    const isDue = ++this.offered % (oddness > 1 || steps > LONGEST_START.steps ? 64 : 4) === 0;
    if (isDue || !this.starts.has(sequence.at(-1)!.operation.id))
      this.startsOf(sequence).add({ sequence, steps }, false);
  }

  private startsOf(sequence: Sequence): Starts {
    const { id } = sequence.at(-1)!.operation;
    if (!this.starts.has(id)) {
      this.starts.set(id, new Starts(this.search.random));
      this.operations.push(this.starts.get(id)!);
    }
    return this.starts.get(id)!;
  }
}
