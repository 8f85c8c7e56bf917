import { hashOf } from '../model/hash.js';
import type { Sequence } from '../model/sequence.js';
import type { Random } from '../random.js';
import type { Oracle } from './oracle.js';

const LEAST_HELD = 12;
const MOST_REMEMBERED = 1000;
const MOST_ADJOURNED = 4;
const MOST_EXAMPLES = 32;
const MOST_CONJECTURES = 20_000;
/** An attack looks for failures, so one that it finds says less against a law than one that came by itself. */
const WEIGHT_UNDER_ATTACK = 0.25;

/** When a law counts as meant: it has held in this share of its trials, and for this many different inputs. */
export interface Standard {
  readonly share: number;
  readonly least?: number;
}

/** For a law that no name suggests. */
export const UNHINTED: Standard = { share: 0.99, least: 150 };

/** One law of particular operations, and how it has fared. */
export interface Conjecture {
  readonly oracle: Oracle;
  readonly standard: Standard;
  held: number;
  broken: number;
  readonly seen: Set<number>;
  /** A sample of the calls on which it held. */
  readonly examples: Sequence[];
  /** Calls that broke it before it was known to be meant. */
  readonly adjourned: Sequence[];
}

/** How often each law has held. A name only suggests a law: it is meant if the subject nearly always keeps it. */
export class Evidence {
  /** While findings are shrunk, nothing is counted, and a law that another job has established needs no new proof. */
  isSettled = false;
  isUnderAttack = false;
  /** How many trials have failed, of laws that mostly hold. */
  failures = 0;
  /** Calls to judge again, as a law that they broke has since been established. */
  readonly reopened: Sequence[] = [];
  private readonly conjectures = new Map<string, Conjecture>();
  private current!: { readonly oracle: Oracle; readonly judged: Sequence; held?: number };

  constructor(private readonly random: Random) {}

  /** Does `check`, whose trials are those that `oracle` makes of `judged`. `held` is the count of a law that it broke. */
  gather<T>(oracle: Oracle, judged: Sequence, check: () => T): { result: T; held: number | undefined } {
    const outer = this.current;
    this.current = { oracle, judged };
    try {
      return { result: check(), held: this.current.held };
    } finally {
      this.current = outer;
    }
  }

  /** Counts a trial, and says whether it broke a law that meets its standard. */
  breaks(law: string, trial: Sequence, held: boolean, standard: Standard): boolean {
    if (!this.isSettled) this.count(law, trial, held, standard);
    if (held || !this.supports(law, standard)) return false;
    this.current.held = this.conjectures.get(law)?.held;
    return true;
  }

  supports(law: string, standard: Standard): boolean {
    const own = this.conjectures.get(law);
    if (!own) return this.isSettled;
    // A job that has seen little of a law takes the word of the one that found it broken.
    const isScant = this.isSettled && own.held + own.broken < (standard.least ?? LEAST_HELD);
    return isScant ? own.held > 0 && !this.refutes(law, standard) : meets(own, standard);
  }

  isEstablished(law: string): boolean {
    const own = this.conjectures.get(law);
    return own !== undefined && meets(own, own.standard);
  }

  /** Whether it has failed so often that more trials are no use. */
  refutes(law: string, { share }: Standard): boolean {
    const { held, broken } = this.conjectures.get(law) ?? { held: 0, broken: 0 };
    const total = held + broken;
    if (held === 0) return broken >= (share > 0.5 ? LEAST_HELD / 2 : 2 * LEAST_HELD);
    return broken - (1 - share) * total > 4 + Math.sqrt(total * share * (1 - share));
  }

  /** The laws that meet their standard, and those that may with more trials. */
  survivors(): Conjecture[] {
    return [...this.conjectures.values()].filter((own) => meets(own, { ...own.standard, least: 3 }));
  }

  private count(law: string, trial: Sequence, held: boolean, standard: Standard): void {
    const { oracle, judged } = this.current;
    if (!this.conjectures.has(law) && this.conjectures.size < MOST_CONJECTURES)
      this.conjectures.set(law, { oracle, standard, held: 0, broken: 0, seen: new Set(), examples: [], adjourned: [] });
    const own = this.conjectures.get(law);
    if (!own) return;
    const { seen, examples, adjourned } = own;
    const isNew = seen.size < MOST_REMEMBERED && seen.size < seen.add(hashOf(trial)).size;
    if (!held && own.held > own.broken) this.failures++;
    if (isNew && !held) own.broken += this.isUnderAttack ? WEIGHT_UNDER_ATTACK : 1;
    if (isNew && held) {
      const place = ++own.held <= MOST_EXAMPLES ? examples.length : this.random.below(own.held);
      if (place < MOST_EXAMPLES) examples[place] = judged;
    }
    if (meets(own, standard)) this.reopened.push(...adjourned.splice(0));
    else if (!held && isNew && adjourned.length < MOST_ADJOURNED) adjourned.push(judged);
  }
}

function meets({ held, broken }: Conjecture, { share, least = LEAST_HELD }: Standard): boolean {
  return held >= least && held >= share * (held + broken);
}
