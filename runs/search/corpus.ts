import type { Assignment } from '../../engine/minimise/test-builder.js';
import { encode } from '../../engine/model/codec.js';
import { usesDoubles } from '../../engine/model/double.js';
import type { Target } from '../../engine/model/layout.js';
import type { Sequence } from '../../engine/model/sequence.js';
import { wantedUseOf } from '../../engine/model/use.js';
import type { MutantGoal } from '../../engine/mutation/mutant-runner.js';
import type { Kill } from '../../engine/mutation/mutant-search.js';
import { FindingSet } from '../../engine/oracles/finding-set.js';
import type { Setup } from '../../engine/search/setup.js';
import type { Find, Findings } from '../../engine/worker/tasks.js';

const MOST_EXTRAS = 3000;
const EXTRAS_USED = 700;

/** What a run starts from. */
export interface Known {
  /** To build on. */
  readonly sequences?: readonly Sequence[];
  /** To try, by parameter name or operation id. */
  readonly values?: Setup['samples'];
  /** The targets and mutants that need no test. */
  readonly covered?: readonly number[];
  readonly killed?: readonly number[];
}

/** The best that any job has found. It lives in the parent, so the death of a job loses nothing. */
export class Corpus {
  /** The simplest find for each target. */
  readonly best = new Map<number, Find>();
  /** The simplest find for each way of using an operation. The plain way goes by the operation's id. */
  readonly uses = new Map<string, Find>();
  readonly kills = new Map<number, Kill>();
  /** Finds that are the simplest for nothing, but run a loop further or stand on a boundary. */
  readonly extras: Find[] = [];
  readonly findings = new FindingSet();
  readonly covered: Set<number>;
  readonly counts = { sequences: 0, calls: 0, branches: 0 };
  readonly known: { readonly covered: ReadonlySet<number>; readonly killed: ReadonlySet<number> };
  readonly branchTotal: number;
  private killsWithDoubles = 0;

  constructor(
    readonly targets: readonly Target[],
    readonly coveredByLoading: readonly number[],
    { covered, killed }: Known = {},
  ) {
    this.known = { covered: new Set(covered), killed: new Set(killed) };
    this.covered = new Set(coveredByLoading);
    this.branchTotal = targets.filter(({ kind }) => kind === 'branch').length;
    this.counts.branches = coveredByLoading.filter((id) => targets[id]!.kind === 'branch').length;
  }

  /** Takes in a batch, and returns the finds that the other jobs should hear of. */
  add({ finds, findings = [], sequences, calls }: Findings): Find[] {
    for (const finding of findings) this.findings.add(finding);
    this.counts.sequences += sequences;
    this.counts.calls += calls;
    return finds.filter((find) => {
      const before = this.covered.size;
      const targets = find.targets.filter((id) => find.cost < (this.best.get(id)?.cost ?? Number.POSITIVE_INFINITY));
      for (const id of targets) {
        this.best.set(id, find);
        if (!this.covered.has(id) && this.targets[id]!.kind === 'branch') this.counts.branches++;
        this.covered.add(id);
      }
      const { operation } = find;
      if (operation) this.addUse(wantedUseOf(operation), find);
      const isExtra = find.targets.length === 0 && !operation;
      if (isExtra)
        this.extras[this.extras.length < MOST_EXTRAS ? this.extras.length : this.counts.sequences % MOST_EXTRAS] = find;
      return this.covered.size > before;
    });
  }

  private addUse(use: string, find: Find): void {
    const known = this.uses.get(use);
    if (!known || (known.operation === find.operation ? find.cost < known.cost : find.operation === use))
      this.uses.set(use, find);
  }

  /** Takes in kills, and returns how many were of mutants that had survived. */
  addKills(kills: readonly Kill[]): number {
    const before = this.kills.size;
    for (const kill of kills) {
      if (!this.kills.has(kill.mutant) && usesDoubles(kill.sequence)) this.killsWithDoubles++;
      if (kill.cost < (this.kills.get(kill.mutant)?.cost ?? Number.POSITIVE_INFINITY))
        this.kills.set(kill.mutant, kill);
    }
    return this.kills.size - before;
  }

  /** About how many tests the suite would have. Each answer of a double takes a test of its own. */
  get likelyTests(): number {
    const share = 1 - this.known.covered.size / Math.max(1, this.targets.length);
    return this.uses.size + (share * this.counts.branches) / 8 + this.kills.size / 25 + this.killsWithDoubles / 6;
  }

  get isComplete(): boolean {
    const { size } = this.known.covered;
    if (this.covered.size + size < this.targets.length) return false;
    return size === 0 || this.targets.every((_, id) => this.covered.has(id) || this.known.covered.has(id));
  }

  /** The sequences that the coverage rests on, the simplest first. */
  essentials(): Sequence[] {
    return simplestFirst([...this.best.values(), ...this.uses.values()]);
  }

  others(): Sequence[] {
    return simplestFirst(this.extras).slice(0, EXTRAS_USED);
  }

  /** Each sequence that is the simplest for something, with all that it is the simplest for. The simplest come first. */
  assignments(): Assignment[] {
    const bySequence = new Map<
      string,
      { sequence: Sequence; cost: number; targets: number[]; mutants: MutantGoal[]; operation?: string }
    >();
    const keys = new Map<Sequence, string>();
    const assignmentOf = ({ sequence, cost }: { sequence: Sequence; cost: number }) => {
      if (!keys.has(sequence)) keys.set(sequence, encode(sequence));
      const key = keys.get(sequence)!;
      if (!bySequence.has(key)) bySequence.set(key, { sequence, cost, targets: [], mutants: [] });
      return bySequence.get(key)!;
    };
    const loaded = new Set(this.coveredByLoading);
    for (const [id, find] of this.best)
      if (!this.known.covered.has(id) && !loaded.has(id)) assignmentOf(find).targets.push(id);
    for (const find of this.uses.values()) assignmentOf(find).operation = find.operation;
    for (const kill of this.kills.values()) {
      const { mutant, atLoad, shownBy, sequence } = kill;
      if (sequence.length > 0) assignmentOf(kill).mutants.push({ mutant, atLoad, shownBy });
    }
    return [...bySequence.values()].sort((a, b) => a.cost - b.cost);
  }
}

function simplestFirst(finds: readonly Find[]): Sequence[] {
  return [...new Set(finds)].sort((a, b) => a.cost - b.cost).map(({ sequence }) => sequence);
}
