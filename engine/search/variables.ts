import type { Method } from '../catalog/method.js';
import { Draft } from '../inputs/draft.js';
import type { LiveSite } from '../inputs/sites.js';
import { suggestedValues } from '../inputs/variable-values.js';
import { focusOf } from '../model/reindex.js';
import type { Sequence } from '../model/sequence.js';
import { UNKNOWN } from '../model/type.js';
import { isNode, type Value } from '../model/value.js';
import { isSettable, setting } from '../model/variables.js';
import { Slot } from '../slots/slot.js';
import type { Entry } from './archive.js';
import type { Search } from './search.js';

/** Each variable gets this many tries with each operation, and then ever fewer. */
const SURE_TRIES = 8;
const MOST_AT_ONCE = 3;
const MINED_SHARE = 0.3;

/** Makes inputs of the environment variables that the subject reads. */
export class Variables {
  private readonly tries = new Map<string, number>();
  private readonly slots = new Map<string, Slot>();

  constructor(private readonly search: Search) {}

  /** Forms of `entry` that each set one of the variables in `read`, to what its name or the code's constants suggest. */
  variantsOf(entry: Entry, read: readonly string[]): Sequence[] {
    if (read.length === 0) return [];
    const { random, lexicon } = this.search;
    const method = this.methodOf(entry);
    const names = random.shuffled(read.filter((name) => isSettable(name) && this.isDue(name, method)));
    lexicon.turnTo(method);
    return names.slice(0, MOST_AT_ONCE).map((name) => {
      const mined = random.chance(MINED_SHARE) ? asText(lexicon.string()) : undefined;
      const statement = setting(name, mined ?? random.pick(suggestedValues(name)));
      const at = entry.sequence.findLastIndex(({ operation }) => operation.id === statement.operation.id);
      if (at >= 0) return entry.sequence.with(at, statement);
      const draft = new Draft();
      draft.push(statement);
      return draft.resume(entry, 0, false);
    });
  }

  /** The values that `entry` gives to variables, for hints to lead to others. One that reads as a number is there as that too. */
  sitesOf(entry: Entry): LiveSite[] {
    return entry.sequence.flatMap(({ operation, args: [text] }, statement) => {
      const method = operation.kind === 'environment' && this.methodOf(entry);
      if (!method) return [];
      const slot = this.slotOf(operation.name);
      const values = text !== '' && Number.isFinite(Number(text)) ? [text, Number(text)] : [text];
      return values.map((value) => ({ site: { statement, path: [0], value, slot, method }, live: value }));
    });
  }

  private isDue(name: string, method: Method | undefined): boolean {
    const key = `${method?.index} ${name}`;
    const tries = (this.tries.get(key) ?? 0) + 1;
    this.tries.set(key, tries);
    return tries <= SURE_TRIES || this.search.random.chance(SURE_TRIES / tries);
  }

  private methodOf({ sequence }: Entry): Method | undefined {
    return this.search.catalog.pool.get(sequence[focusOf(sequence)]!.operation.id);
  }

  private slotOf(name: string): Slot {
    if (!this.slots.has(name))
      this.slots.set(name, new Slot(this.search.catalog.pool.context, name, { kind: 'string' }, UNKNOWN));
    return this.slots.get(name)!;
  }
}

/** `value` as a variable would hold it; undefined if none can. Windows takes an empty one for unset, and all cut at a NUL. */
export function asText(value: Value): string | undefined {
  if (isNode(value) || value === undefined || value === null) return undefined;
  return /^[^\0]+$/.test(String(value)) ? String(value) : undefined;
}
