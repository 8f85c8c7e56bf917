import { Draft } from '../inputs/draft.js';
import { textSitesOf, withSiteSet } from '../inputs/sites.js';
import type { Sequence } from '../model/sequence.js';
import type { ExaminedRun, Examiner } from '../observe/examiner.js';
import type { Entry } from '../search/archive.js';
import { ODDNESS } from '../search/cost.js';
import { appendCall, bulkCall, changeArgument, changeCalls, stacked } from '../search/edits.js';
import { followHints } from '../search/hints.js';
import type { Attempt, Search } from '../search/search.js';
import { WeightedList } from '../weighted-list.js';
import type { Instance } from '../world.js';
import { textsTellingApart } from './changed-patterns.js';
import type { MutantGoal, MutantRunner } from './mutant-runner.js';

/** A mutant, and the simplest sequence known to expose it. An empty one means that loading is enough. */
export interface Kill extends MutantGoal {
  readonly sequence: Sequence;
  readonly cost: number;
}

/** How many mutants, beside the one being sought, are run against each sequence: many survivors are equivalent to the original. */
const BYSTANDERS = 3;
/** Every mutant gets this many runs as soon as something reaches it. */
const FIRST_TRIES = 2;
const RECENT = 200;
const EFFORT_PER_SEQUENCE = 30_000;
const EFFORT_AT_LOAD = 25_000;
const KILLED_BY_LOADING = 0;
const MOST_TEXTS = 4;
const TRIES_PER_TEXT = 10;

interface Specimen {
  readonly examined: ExaminedRun;
  readonly entry: Entry;
}

/** Runs mutants against whatever the search tries, and searches for inputs that expose those that survive. */
export class MutantSearch {
  /** Since they were last taken. */
  readonly kills: Kill[] = [];
  /** The cost of the simplest killer of each mutant. */
  readonly killerCost: Float64Array;
  private readonly tries: Uint32Array;
  private readonly pursuits: Uint32Array;
  /** For each mutant, a sequence under which it acted differently. */
  private readonly infecting: (Entry | undefined)[];
  private readonly specimens: Specimen[] = [];
  private readonly recent: Specimen[] = [];
  private survivors = new WeightedList<number>();
  private untilRefresh = 0;
  private quarry = -1;
  private last = -1;
  private readonly atLoad: Uint8Array;

  /** `enclosingStatements` holds, for each mutant, the statement target that it stands in. */
  constructor(
    private readonly search: Search,
    private readonly examiner: Examiner,
    private readonly runner: MutantRunner,
    private readonly enclosingStatements: readonly number[],
  ) {
    const { length } = enclosingStatements;
    this.killerCost = new Float64Array(length).fill(Number.POSITIVE_INFINITY);
    this.tries = new Uint32Array(length);
    this.pursuits = new Uint32Array(length);
    this.infecting = new Array(length).fill(undefined);
    this.atLoad = new Uint8Array(length);
    for (const mutant of search.runner.loading.infected) this.atLoad[mutant] = 1;
    search.listeners.push((attempt) => this.consider(attempt));
  }

  /** Takes in a sequence of the search for coverage. Those that come first should be the simplest. */
  seed(sequence: Sequence, mutate: boolean): void {
    this.quarry = mutate ? -1 : -2;
    const entry = this.search.attempt(sequence, 'archive')?.entry();
    this.quarry = -1;
    const examined =
      entry?.sound && this.search.runner.loading.infected.length > 0 && this.specimens.length < 600
        ? this.examiner.examine(entry.sequence)
        : undefined;
    if (entry && examined) this.specimens.push({ examined, entry });
  }

  /** Takes in a sequence that once killed a mutant. Ids do not outlast a source, so it meets every survivor that it reaches. */
  recall(sequence: Sequence): void {
    const entry = this.search.attempt(sequence, 'archive')?.entry();
    const examined = entry?.sound ? this.examiner.examine(entry.sequence) : undefined;
    if (!entry || !examined) return;
    const { counts } = this.search;
    const enough = counts.effort + 4 * EFFORT_PER_SEQUENCE;
    // Those that many a sequence has failed on are likely to be equivalent, and come last.
    for (const mutant of [...examined.infected].sort((a, b) => this.tries[a]! - this.tries[b]!)) {
      if (this.isKilled(mutant) || counts.effort > enough) continue;
      this.tries[mutant]!++;
      this.tryOn(examined, entry, { mutant, atLoad: false });
    }
  }

  /** Loads the subject with a mutant that only loading reaches, and runs known sequences until one notices. */
  tryAtLoad(mutant: number, among = this.specimens): void {
    if (this.isKilled(mutant)) return;
    const goal = { mutant, atLoad: true };
    const mutated = this.runner.loadedWith(mutant);
    if (!mutated) {
      this.record({ ...goal, sequence: [], cost: KILLED_BY_LOADING });
      return;
    }
    const { effort } = this.search.counts;
    // Where the probes saw it act differently, only those sequences can tell.
    const infected = among.filter(({ examined }) => examined.infected.includes(mutant));
    for (const witness of infected.length > 0 ? infected : among) {
      if (this.search.counts.effort - effort > EFFORT_AT_LOAD) break;
      if (!this.tryOn(witness.examined, witness.entry, goal)) continue;
      // What noticed one change to a table or a pattern is likely to notice the next.
      among.unshift(...among.splice(among.indexOf(witness), 1));
      return;
    }
    if (infected.length === 0) this.aimAtPatterns(goal, mutated, among);
  }

  /** Puts texts on which the mutant's patterns differ into known sequences. One that kills it joins them. */
  private aimAtPatterns(goal: MutantGoal, mutated: Instance, among: Specimen[]): void {
    const { search } = this;
    const { random, catalog, runner } = search;
    const texts = textsTellingApart(runner.instance.patterns(), mutated.patterns(), random).slice(0, MOST_TEXTS);
    for (let tries = 0; tries < TRIES_PER_TEXT * texts.length && among.length > 0; tries++) {
      const { sequence } = random.pick(among).entry;
      const sites = textSitesOf(sequence, catalog.pool);
      if (sites.length === 0) continue;
      const site = random.pick(sites);
      const text = texts[Math.floor(tries / TRIES_PER_TEXT)]!;
      const entry = search.attempt(withSiteSet(sequence, site, text), 'hunt mutants')?.entry();
      const examined = entry?.sound ? this.examiner.examine(entry.sequence) : undefined;
      if (!entry || !examined || !this.tryOn(examined, entry, goal)) continue;
      among.unshift({ examined, entry });
      return;
    }
  }

  /** Takes in what another job found. */
  learn({ mutant, cost }: { mutant: number; cost: number }): void {
    this.killerCost[mutant] = Math.min(cost, this.killerCost[mutant]!);
  }

  isKilled(mutant: number): boolean {
    return this.killerCost[mutant]! < Number.POSITIVE_INFINITY;
  }

  /** Picks a survivor and tries one sequence against it. False if no survivor can be reached. */
  step(): boolean {
    const { search } = this;
    const { random, archive } = search;
    if (--this.untilRefresh < 0) this.refresh();
    if (this.survivors.items.length === 0) return false;
    // Loading a mutant is slow, so the mutant search stays with one for a while.
    const isLoaded =
      this.atLoad[this.last] && this.infecting[this.last] && !this.isKilled(this.last) && random.chance(0.95);
    const mutant = isLoaded ? this.last : this.survivors.pick(random);
    this.last = mutant;
    this.pursuits[mutant]!++;
    const infecting = this.infecting[mutant];
    const home = archive.best[this.enclosingStatements[mutant]!];
    if (this.atLoad[mutant] && !infecting && this.recent.length >= RECENT && random.chance(0.01))
      this.tryAtLoad(mutant, this.recent);

    const base = (random.chance(0.85) ? infecting : undefined) ?? home;
    const roll = random.below(100);
    this.quarry = mutant;
    if (!base || roll < 8 || !search.affords(base)) this.fresh();
    else if (roll < (infecting ? 10 : 16)) followHints(search, base, 4);
    else {
      // Where the mutant already acts differently, what is missing is often a call that shows it.
      const edit =
        roll < 65 ? changeArgument : roll < 80 && infecting ? appendCall : roll < 97 ? changeCalls : bulkCall;
      const edited = stacked(search, base, edit);
      if (edited !== base) search.pursue(edited.sequence, 'hunt mutants');
    }
    this.quarry = -1;
    return true;
  }

  private fresh(): void {
    const { search } = this;
    const method = search.guidance.pick();
    const draft = new Draft();
    if (method && search.calls.add(draft, method)) search.pursue(draft.statements, 'hunt mutants');
  }

  private consider(attempt: Attempt): void {
    const { random, world } = this.search;
    const { infected, infectedCount } = world.probes;
    const { cost } = attempt;
    const worthTrying: number[] = [];
    const others: number[] = [];
    const opened =
      infectedCount > 0 && this.search.finds.has(attempt.entry()) ? this.functionsOpenedBy(attempt.entry()) : undefined;
    for (let i = 0; i < infectedCount; i++) {
      const mutant = infected[i]!;
      // A mutant that only a strange input has killed is still worth an ordinary one.
      if (this.killerCost[mutant]! <= cost + (attempt.oddness === 0 ? ODDNESS : 3 * ODDNESS)) continue;
      const known = this.infecting[mutant];
      if (!known || cost < known.cost - 8 || (cost < known.cost + 30 && cost < 300 && random.chance(0.1)))
        this.infecting[mutant] = attempt.entry();
      const isNear =
        !this.isKilled(mutant) && (this.tries[mutant]! < FIRST_TRIES || opened?.has(this.functionOf(mutant)));
      (mutant === this.quarry || isNear ? worthTrying : others).push(mutant);
    }
    const reachesQuarry = this.quarry < 0 || worthTrying.length > 0;
    for (let i = reachesQuarry || random.chance(0.3) ? BYSTANDERS : 0; i > 0 && others.length > 0; i--) {
      const [a, b, c] = [random.below(others.length), random.below(others.length), random.below(others.length)];
      const least = [a, b, c].reduce((best, next) =>
        this.tries[others[next]!]! < this.tries[others[best]!]! ? next : best,
      );
      worthTrying.push(...others.splice(least, 1));
    }
    const keep = this.search.runner.loading.infected.length > 0 && attempt.oddness <= 1 && random.chance(0.1);
    if (this.quarry === -2 || (worthTrying.length === 0 && !keep)) return;

    const entry = attempt.entry();
    const examined = this.examiner.examine(entry.sequence);
    if (!examined) return;
    if (keep)
      this.recent[this.recent.length < RECENT ? this.recent.length : random.below(RECENT)] = { examined, entry };
    const { counts } = this.search;
    const enough = counts.effort + EFFORT_PER_SEQUENCE;
    for (const mutant of worthTrying) {
      if (counts.effort > enough && mutant !== this.quarry) continue;
      this.tries[mutant]!++;
      // One that loading reaches may have its effect there, as with a pattern that is compiled once.
      const isKilled = this.tryOn(examined, entry, { mutant, atLoad: false });
      if (!isKilled && this.atLoad[mutant] && mutant === this.quarry)
        this.tryOn(examined, entry, { mutant, atLoad: true });
    }
  }

  /** The functions in which `entry` is the simplest way to something. It is then likely to depend on their every detail. */
  private functionsOpenedBy(entry: Entry): Set<number> {
    const { archive, world } = this.search;
    const { touched, touchedCount } = world.probes;
    const functions = new Set<number>();
    for (const id of touched.subarray(0, touchedCount))
      if (archive.best[id] === entry) functions.add(archive.targets[id]!.within);
    return functions;
  }

  private functionOf(mutant: number): number {
    return this.search.archive.targets[this.enclosingStatements[mutant]!]?.within ?? -1;
  }

  private tryOn(examined: ExaminedRun, { sequence, cost }: Entry, goal: MutantGoal): boolean {
    const [failed] = this.runner.failures(examined, examined.allowance, goal);
    if (failed === undefined) return false;
    this.record({ ...goal, sequence, cost, shownBy: examined.assertions[failed]?.observation ?? null });
    return true;
  }

  private record(kill: Kill): void {
    // What the mutant search yields is kills, where the other heuristics yield coverage.
    const tally = this.quarry >= 0 && !this.isKilled(kill.mutant) ? this.search.yields.get('hunt mutants') : undefined;
    if (tally) tally.gained++;
    this.killerCost[kill.mutant] = kill.cost;
    this.kills.push(kill);
  }

  private refresh(): void {
    const { best } = this.search.archive;
    this.survivors = new WeightedList();
    this.enclosingStatements.forEach((home, mutant) => {
      const base = this.infecting[mutant] ?? best[home];
      if (!base && !this.atLoad[mutant]) return;
      const isStrange = this.isKilled(mutant) && base && this.killerCost[mutant]! > base.cost + 3 * ODDNESS;
      if (this.isKilled(mutant) && !isStrange) return;
      const weight = 1 / Math.sqrt((20 + this.pursuits[mutant]!) * (40 + (base?.steps ?? 0)));
      this.survivors.add(mutant, isStrange || !base || this.atLoad[mutant] ? weight / 4 : weight);
    });
    this.untilRefresh = 200 + this.enclosingStatements.length / 8;
  }
}
