import { textSitesOf, withSiteSet } from '../inputs/sites.js';
import { chooseAssertions } from '../minimise/choose-assertions.js';
import { testCaseOf } from '../minimise/test-cases.js';
import type { Sequence } from '../model/sequence.js';
import type { TestCase } from '../model/test-case.js';
import { walk } from '../model/value.js';
import type { Examiner } from '../observe/examiner.js';
import { Sweep } from '../oracles/attacks/sweep.js';
import { edgeText } from '../oracles/attacks/texts.js';
import type { Entry } from '../search/archive.js';
import { appendCall, changeArgument, changeCalls, stacked } from '../search/edits.js';
import { followHints } from '../search/hints.js';
import type { Attempt, Search } from '../search/search.js';
import type { Strategy } from '../strategies/strategy.js';
import { withTextRecombined } from './recombine.js';

/** The targets that another version lacks, and the mutants that stand in them. */
export interface ChangedCode {
  readonly targets: readonly number[];
  readonly mutants: readonly number[];
}

/** What a sequence gives on this version, to be tried on the other. */
export interface Observed {
  readonly test: TestCase;
  readonly oddness: number;
  /** The changed targets that it runs. */
  readonly reached: readonly number[];
}

const KEPT_FOR_EACH = 40;
/** Versions can differ on one input of a path and agree on the next, so a known path is still observed now and then. */
const PER_PATH = { always: 4, later: 0.15 };
/** The share of steps that try an edge case, which is what most fixes are about. */
const EDGES = 0.35;
const PLAIN_RESULT = /^(Object|Array)$/;

/** Searches around the sequences that run changed code, and observes them on as many different paths as it can. */
export class Aim {
  /** Since they were last taken. */
  readonly observed: Observed[] = [];
  /** For each changed target and mutant: the seeds that reach it, and the later finds. */
  private readonly starts = new Map<string, readonly [seeds: Entry[], finds: Entry[]]>();
  private readonly keys: string[] = [];
  private readonly paths = new Map<number, number>();
  private readonly texts: string[] = [];
  private readonly mutants: ReadonlySet<number>;
  private readonly sweep: Sweep;
  private isSeeding = false;

  constructor(
    private readonly search: Search,
    private readonly examiner: Examiner,
    private readonly changed: ChangedCode,
  ) {
    this.mutants = new Set(changed.mutants);
    this.sweep = new Sweep(search);
    search.listeners.push((attempt) => this.consider(attempt));
  }

  seed(sequence: Sequence): void {
    for (const arg of sequence.at(-1)?.args ?? [])
      walk(arg, (value) => void (typeof value === 'string' && this.texts.push(value)));
    this.isSeeding = true;
    this.search.attempt(sequence, 'archive');
    this.isSeeding = false;
  }

  step(strategy: Strategy): true {
    const { search, keys } = this;
    const { random } = search;
    this.isSeeding = false;
    const roll = random.below(100);
    if (keys.length === 0 || roll < 12) {
      strategy.step();
      return true;
    }
    const [seeds, finds] = this.starts.get(random.pick(keys))!;
    const base = random.pick(finds.length === 0 || (seeds.length > 0 && random.chance(0.5)) ? seeds : finds);
    if (!search.affords(base)) return true;
    const varied = random.chance(EDGES)
      ? this.atEdge(base.sequence)
      : roll < 52 && withTextRecombined(random, base.sequence, this.texts);
    if (roll < 16) followHints(search, base, 4);
    else if (varied) search.pursue(varied, 'aim');
    else {
      const edited = stacked(search, base, roll < 92 ? changeArgument : roll < 96 ? appendCall : changeCalls);
      if (edited !== base) search.pursue(edited.sequence, 'aim');
    }
    return true;
  }

  /** `sequence` with an edge value in one place, or with something in a text that the code looks for. */
  private atEdge(sequence: Sequence): Sequence {
    const { random, catalog } = this.search;
    const sites = textSitesOf(sequence, catalog.pool);
    if (sites.length === 0 || random.chance(0.3)) return this.sweep.next(() => sequence);
    const site = random.pick(sites);
    const text = edgeText(site.value, site, this.texts, this.search);
    return withSiteSet(sequence, site, text);
  }

  private consider(attempt: Attempt): void {
    const { random, world } = this.search;
    const { counts, touched, touchedCount, infected, infectedCount } = world.probes;
    const reached = this.changed.targets.filter((id) => counts[id]! > 0);
    const mutants = infected.subarray(0, infectedCount).filter((id) => this.mutants.has(id));
    if (reached.length + mutants.length === 0 && !this.isSeeding) return;
    let path = 0;
    for (const id of touched.subarray(0, touchedCount))
      path = (path + scattered(2 * id + Math.min(2, counts[id]!))) | 0;
    for (const id of mutants) path = (path + scattered(-1 - id)) | 0;
    const seen = this.paths.get(path) ?? 0;
    this.paths.set(path, seen + 1);
    if (!this.isSeeding && seen >= PER_PATH.always && !random.chance(PER_PATH.later)) return;

    const entry = attempt.entry();
    if (this.isSeeding || (seen === 0 && attempt.oddness <= 1)) {
      for (const key of [...reached.map((id) => `target ${id}`), ...Array.from(mutants, (id) => `mutant ${id}`)])
        this.keep(key, entry);
    }
    const test = this.testOf(entry.sequence);
    if (test) this.observed.push({ test, oddness: attempt.oddness, reached });
  }

  private keep(key: string, entry: Entry): void {
    if (!this.starts.has(key)) {
      this.starts.set(key, [[], []]);
      this.keys.push(key);
    }
    const kept = this.starts.get(key)![this.isSeeding ? 0 : 1];
    kept[kept.length < KEPT_FOR_EACH ? kept.length : this.search.random.below(KEPT_FOR_EACH)] = entry;
  }

  /** What a written test would assert, and all of a result that is plain data. */
  private testOf(sequence: Sequence): TestCase | undefined {
    const examined = this.examiner.examine(sequence);
    if (!examined) return undefined;
    const chosen = chooseAssertions(this.examiner, examined, []);
    const test = testCaseOf(this.search.catalog, examined, examined.assertions);
    const isData = (root: number) => root >= test.focus && PLAIN_RESULT.test(test.steps[root]?.type ?? '');
    const assertions = test.assertions.filter(({ observation }, i) => chosen.includes(i) || isData(observation.root));
    return { ...test, assertions };
  }
}

function scattered(number: number): number {
  const mixed = Math.imul(number, 0x9e3779b1);
  return Math.imul(mixed ^ (mixed >>> 15), 0x85ebca6b);
}
