import { hashOf } from '../model/hash.js';
import type { Sequence } from '../model/sequence.js';

/** A law is not taken as meant before it has held for this many different inputs. */
const LEAST_HELD = 12;
const MOST_REMEMBERED = 600;
const MOST_ADJOURNED = 4;

interface Tally {
  held: number;
  broken: number;
  readonly seen: Set<number>;
  /** Trials that broke the law before it was known to be meant. */
  readonly adjourned: Sequence[];
}

/** How often each law has held. A name only suggests a law: it is meant if the subject nearly always keeps it. */
export class Evidence {
  /** While findings are shrunk, nothing is counted, and a law that another job has established needs no new proof. */
  isSettled = false;
  /** Trials to make again, as a law that they broke has since been established. */
  readonly reopened: Sequence[] = [];
  private readonly tallies = new Map<string, Tally>();

  /** Counts a trial, and says whether it broke a law that holds in at least `share` of them. */
  breaks(law: string, trial: Sequence, held: boolean, share: number): boolean {
    if (this.isSettled) return !held && this.supports(law, share);
    let tally = this.tallies.get(law);
    if (!tally) {
      tally = { held: 0, broken: 0, seen: new Set(), adjourned: [] };
      this.tallies.set(law, tally);
    }
    const hash = tally.seen.size < MOST_REMEMBERED ? hashOf(trial) : undefined;
    if (hash !== undefined && !tally.seen.has(hash)) {
      tally.seen.add(hash);
      tally[held ? 'held' : 'broken']++;
    }
    const isMeant = this.supports(law, share);
    if (isMeant) this.reopened.push(...tally.adjourned.splice(0));
    else if (!held && tally.adjourned.length < MOST_ADJOURNED) tally.adjourned.push(trial);
    return !held && isMeant;
  }

  supports(law: string, share: number): boolean {
    const tally = this.tallies.get(law);
    if (this.isSettled) return !tally || (tally.held > 0 && !this.refutes(law, share));
    return tally !== undefined && tally.held >= LEAST_HELD && tally.held >= share * (tally.held + tally.broken);
  }

  /** Whether it has failed so often that more trials are no use. */
  refutes(law: string, share: number): boolean {
    const { held, broken } = this.tallies.get(law) ?? { held: 0, broken: 0 };
    const total = held + broken;
    if (held === 0) return broken >= 2 * LEAST_HELD;
    return broken - (1 - share) * total > 4 + Math.sqrt(total * share * (1 - share));
  }
}
