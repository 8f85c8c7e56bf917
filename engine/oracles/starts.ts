import type { Sequence } from '../model/sequence.js';
import type { Random } from '../random.js';
import type { Sweep } from './attacks/sweep.js';
import type { Oracle } from './oracle.js';

const MOST_STARTS = { use: 24, archived: 300, example: 24 };
const MOST_OUTPUTS = 2;
/** A law is tried each time until it has held this often after an operation. */
const PATIENCE = 16;

type Source = keyof typeof MOST_STARTS;

/** Calls to vary, and the steps that they take as they are. */
export interface Start {
  readonly sequence: Sequence;
  readonly steps: number;
}

/** Ordinary uses of one operation, for the oracles to vary, and how the laws have fared after it. */
export class Starts {
  /** The effort that it has had, weighed by what it is due. */
  served = 0;
  /** Texts that it has lately returned. */
  readonly outputs: string[] = [];
  /** Those from the archive, and those that a law has made, are kept apart so that the search's do not crowd them out. */
  private readonly sources: Record<Source, Start[]> = { use: [], archived: [], example: [] };
  /** For each law that applies, how often it has held since it last broke. */
  private readonly streaks = new Map<Oracle, number>();
  private tried = 0;
  private readonly pumpings = { promising: 0, vain: 0 };

  constructor(
    private readonly random: Random,
    readonly sweep: Sweep,
  ) {}

  /** Whether a law may apply. If none does, only a changed input can show anything. */
  get mayBeLawful(): boolean {
    return this.streaks.size > 0 || this.tried < PATIENCE;
  }

  get lacksExamples(): boolean {
    return this.sources.example.length < MOST_STARTS.example;
  }

  /** An operation to which laws apply is due more effort, and most of all until they have their evidence. */
  charge(effort: number): void {
    this.served += effort / (this.streaks.size === 0 ? 1 : this.tried < 2 * PATIENCE ? 6 : 3);
  }

  add(start: Start, source: Source): void {
    const own = this.sources[source];
    own[own.length < MOST_STARTS[source] ? own.length : this.random.below(own.length)] = start;
  }

  recordOutput(result: unknown): void {
    if (typeof result === 'string' && result !== '' && this.outputs.push(result) > MOST_OUTPUTS) this.outputs.shift();
  }

  /** It leans to short ones, as every law runs them again. */
  pick(): Start {
    const { random } = this;
    const starts = random.pick(Object.values(this.sources).filter(({ length }) => length > 0));
    const [one, other] = [random.pick(starts), random.pick(starts)];
    return other.sequence.length < one.sequence.length && random.chance(0.5) ? other : one;
  }

  /** Forgets a use that has turned out to be junk, unless it is the only one. */
  drop(start: Start): void {
    const { use } = this.sources;
    if (use.length > 1 && use.includes(start)) use.splice(use.indexOf(start), 1);
  }

  /** Whether to try a repetitive text this time. That gets rarer, and soon if such texts reach no pattern. */
  wantsPumping(): boolean {
    const { promising, vain } = this.pumpings;
    return this.random.chance(0.6 / (1 + promising / PATIENCE + vain / (1 + promising / 4)));
  }

  recordPumping(isPromising: boolean): void {
    this.pumpings[isPromising ? 'promising' : 'vain']++;
  }

  /** Those of `laws` to try this time. Laws that keep holding come to share one try between them. */
  choose(laws: readonly Oracle[]): Oracle[] {
    this.tried++;
    const least = 1 / Math.max(1, this.streaks.size);
    return laws.filter((law) => this.random.chance(Math.max(least, PATIENCE / (this.streaks.get(law) ?? 1))));
  }

  record(law: Oracle, held: boolean): void {
    this.streaks.set(law, held ? (this.streaks.get(law) ?? 0) + 1 : 1);
  }
}
