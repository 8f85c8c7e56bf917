import { Catalog } from '../catalog/catalog.js';
import { Knowledge } from '../catalog/knowledge.js';
import type { RuntimeType } from '../catalog/method.js';
import { Doubles } from '../doubles/doubles.js';
import type { Execution } from '../execute/execution.js';
import { OVERHEAD, SequenceRunner } from '../execute/sequence-runner.js';
import { type Verdict, verdictOf } from '../execute/verdict.js';
import { Lexicon } from '../inputs/lexicon.js';
import { WAIT } from '../model/operation.js';
import type { Sequence } from '../model/sequence.js';
import { Random } from '../random.js';
import { Effect, type World } from '../world.js';
import { Allowances } from './allowances.js';
import { Archive, type Entry } from './archive.js';
import { Calls, LONGEST_SEQUENCE } from './calls.js';
import { Collector } from './collector.js';
import { CommandLines } from './command-lines.js';
import { CostModel } from './cost.js';
import { DataPool } from './data-pool.js';
import { Guidance } from './guidance.js';
import { ObjectPool } from './object-pool.js';
import { Requests } from './requests.js';
import { goesOnAfterRefusal, Responses } from './responses.js';
import { isOn, type Setup, slotContextOf } from './setup.js';
import { isSimplestUse } from './uses.js';
import { Variables } from './variables.js';

/** The heuristics whose sequences are known to end, and may be far longer than those that the search makes up. */
const FOUND_BEFORE = new Set(['archive', 'other jobs']);
/** Lesser news is followed up only in a sequence that costs less than this. */
const SIMPLE = 60;
/** The share that is run of the sequences with a request that seems to do nothing for the next: there may be a cache. */
const IDLE_REQUESTS = 0.1;

/** One run of a sequence, judged. Until the next run, the probes hold its coverage. */
export interface Attempt {
  readonly execution: Execution;
  verdict: Verdict;
  readonly cost: number;
  /** How far its inputs are from ordinary; 0 if they all are. */
  readonly oddness: number;
  /** The sequence as far as it ran, ready to be edited. */
  entry(): Entry;
}

export interface Yield {
  tried: number;
  gained: number;
}

/** What all strategies share: the pools, the archive, and the step that runs a sequence and learns from it. */
export class Search {
  readonly random: Random;
  readonly runner: SequenceRunner;
  readonly catalog: Catalog;
  readonly lexicon: Lexicon;
  readonly objects: ObjectPool;
  readonly data: DataPool;
  readonly archive: Archive;
  readonly calls: Calls;
  readonly guidance: Guidance;
  readonly costModel: CostModel;
  readonly doubles: Doubles;
  readonly variables: Variables = new Variables(this);
  readonly requests: Requests = new Requests(this);
  readonly responses: Responses = new Responses(this);
  readonly commandLines: CommandLines = new CommandLines(this);
  readonly yields = new Map<string, Yield>();
  /** Entries that covered something new or made progress, for a strategy to take. */
  readonly news: Entry[] = [];
  /** Entries for the parent and the other jobs. One marked true is worth passing on even if it is not the simplest for anything. */
  readonly finds = new Map<Entry, boolean>();
  /** Told of each attempt. One that returns true keeps the sequence out of the suite. */
  readonly watchers: ((attempt: Attempt) => boolean)[] = [];
  /** Told of each sound attempt, last of all: a listener may run sequences of its own. */
  readonly listeners: ((attempt: Attempt) => void)[] = [];
  /** No sequence is attempted once this many have been. */
  limit = Number.POSITIVE_INFINITY;
  readonly counts = { sequences: 0, calls: 0, effort: 0, covered: 0, progress: 0 };
  private readonly collector: Collector;
  private readonly boundaries = new Map<number, number>();
  private readonly allowances: Allowances;
  /** Whether anything but scripts is under test. */
  private readonly hasCalls: boolean;

  constructor(
    readonly world: World,
    readonly setup: Setup,
  ) {
    const { probes } = world;
    const { facts, targets } = setup;
    this.random = new Random(setup.seed, setup.stream);
    this.runner = new SequenceRunner(world, this.counts, setup.isTimed);
    const knowledge = new Knowledge(facts, targets);
    const mined = isOn(setup, 'constants');
    this.catalog = new Catalog(world, this.runner.instance, knowledge, slotContextOf(setup), setup.selection);
    this.lexicon = new Lexicon(this.random, knowledge, mined);
    if (mined)
      for (const { source, flags } of this.runner.instance.patterns()) this.lexicon.all.addPattern({ source, flags });
    this.objects = new ObjectPool(this.random, isOn(setup, 'orienteering'));
    this.data = new DataPool(this.random);
    this.archive = new Archive(targets, probes, this.random, this.runner.loading.covered);
    if (['auto', 'mosa', 'whole-suite'].includes(setup.strategy)) this.archive.measureDistances();
    this.allowances = new Allowances(this.runner, this.archive, probes, this.counts);
    this.hasCalls = this.catalog.pool.methods.some(
      ({ role, operation }) => role === 'target' && operation.kind !== 'command',
    );
    this.costModel = new CostModel(this.catalog, world.root);
    this.doubles = new Doubles(this.runner, this.random, facts.platform);
    this.calls = new Calls(this);
    this.guidance = new Guidance(this);
    this.collector = new Collector(this);
  }

  /** Runs `sequence` and keeps what it has to offer. Undefined if it was not fit to run. */
  attempt(sequence: Sequence, heuristic: string, objects = this.objects): Attempt | undefined {
    if (
      sequence.length === 0 ||
      sequence.length > LONGEST_SEQUENCE ||
      this.counts.sequences >= this.limit ||
      this.runner.hazards.forbids(sequence) ||
      (!FOUND_BEFORE.has(heuristic) && this.isWasteful(sequence))
    ) {
      this.counts.effort += OVERHEAD;
      return undefined;
    }
    this.counts.sequences++;
    const first = this.allowances.run(sequence, FOUND_BEFORE.has(heuristic));
    const isNew = this.world.outside.mayConnect && this.archive.hasNews();
    const execution = this.doubles.completed(first, isNew, (whole) => this.allowances.run(whole));
    const attempt = this.judge(execution);
    if (this.isSuspect(attempt) && attempt.verdict === 'sound') attempt.verdict = 'tripped';
    const isDriven = (execution.effects & Effect.drives) !== 0;
    if (isDriven && !FOUND_BEFORE.has(heuristic) && goesOnAfterRefusal(execution)) attempt.verdict = 'invalid';
    const { verdict } = attempt;

    const tally = this.tallyOf(heuristic);
    tally.tried++;
    let notable = false;
    if (verdict !== 'invalid') {
      const gain = this.archive.consider(attempt.cost, verdict === 'sound', attempt.entry);
      notable = gain.covered + gain.reached + gain.progress > 0;
      this.counts.covered += gain.covered;
      this.counts.progress += gain.progress;
      if (gain.covered > 0) tally.gained++;
      if (gain.covered + gain.reached > 0 || (notable && attempt.cost < SIMPLE)) this.news.push(attempt.entry());
      if (verdict === 'sound' && (isSimplestUse(this, attempt) || gain.simplest || notable))
        this.finds.set(attempt.entry(), notable);
    }
    if (isDriven) this.responses.note(attempt);
    this.collector.gather(attempt, verdict, notable, objects);
    if (verdict === 'sound') for (const listener of this.listeners) listener(attempt);
    return attempt;
  }

  /** Takes in a find of another job, without handing it back or counting it as this job's work. */
  adopt(sequence: Sequence): void {
    const attempt = this.attempt(sequence, 'other jobs');
    if (!attempt) return;
    this.counts.sequences--;
    this.finds.delete(attempt.entry());
  }

  /** Whether a watcher wants the run that has just ended kept out of the suite. */
  isSuspect(attempt: Attempt): boolean {
    let suspect = false;
    for (const watcher of this.watchers) suspect = watcher(attempt) || suspect;
    return suspect;
  }

  /** Attempts `sequence`, and then what it calls for: waiting for its timers, or going through the iterator that it gave. */
  pursue(start: Sequence, heuristic: string): Attempt | undefined {
    const attempt = this.attempt(start, heuristic);
    if (attempt?.execution.ended !== 'returned') return attempt;
    const { sequence, effects, results, lingered } = attempt.execution;
    const last = sequence.length - 1;
    if ((effects & Effect.pending || lingered) && sequence[last]!.operation !== WAIT && this.random.chance(0.5)) {
      return this.attempt([...sequence, { operation: WAIT, args: [] }], heuristic);
    }
    const type = typeof results[last] === 'object' ? this.catalog.types.typeOf(results[last]) : undefined;
    const unpack = type && this.collector.unpackerOf(type);
    if (!unpack || !this.random.chance(0.6)) return attempt;
    return this.attempt([...sequence, { operation: unpack.operation, receiver: last, args: [] }], heuristic);
  }

  /** The verdict and the cost of the run that has just ended. */
  judge(execution: Execution): Attempt {
    const { probes } = this.world;
    const cost = this.costModel.costOf(execution, probes.coercions > 0);
    let entry: Entry | undefined;
    const makeEntry = (): Entry => {
      const { sequence, at, results, steps } = execution;
      const types = results.map((result, i) => this.collector.typeOf(sequence[i]!, result));
      const ran = at + 1 < sequence.length ? sequence.slice(0, at + 1) : sequence;
      return { sequence: ran, types, cost, sound: attempt.verdict === 'sound', steps };
    };
    const { oddness, pries } = this.costModel;
    const attempt: Attempt = {
      execution,
      verdict: pries ? 'invalid' : verdictOf(execution, probes),
      cost,
      oddness,
      entry: () => (entry ??= makeEntry()),
    };
    return attempt;
  }

  /** Keeps the simplest sequence that was made to put a condition's operands level: it tells `<` from `<=`. */
  keepBoundary(condition: number, attempt: Attempt): void {
    if (attempt.cost >= (this.boundaries.get(condition) ?? Number.POSITIVE_INFINITY)) return;
    this.boundaries.set(condition, attempt.cost);
    this.finds.set(attempt.entry(), true);
  }

  /** Whether to build on `entry` now. The slower it is than most, the rarer that is. */
  affords({ steps }: Entry): boolean {
    const easy = 3 * (this.allowances.usualSteps + OVERHEAD);
    return steps <= easy || this.random.chance(easy / steps);
  }

  isProducedByTargets(type: RuntimeType): boolean {
    if (this.setup.selection.only.length === 0) return true;
    for (const { role, receiver } of type.producers) if (role === 'target' && receiver !== type) return true;
    return false;
  }

  private isWasteful(sequence: Sequence): boolean {
    if (this.hasCalls && this.allowances.isOverShare(sequence)) return true;
    return this.responses.hasSeenAny && this.requests.hasIdleRequest(sequence) && !this.random.chance(IDLE_REQUESTS);
  }

  private tallyOf(heuristic: string): Yield {
    let tally = this.yields.get(heuristic);
    if (!tally) {
      tally = { tried: 0, gained: 0 };
      this.yields.set(heuristic, tally);
    }
    return tally;
  }
}
