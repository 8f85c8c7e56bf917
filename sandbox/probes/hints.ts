import type { ComparisonHint } from '../../engine/world.js';
import { isObject, proxies } from './values.js';

const { getOwnPropertyDescriptor, hasOwn } = Object;
const describe = Object.prototype.toString;
const { isArray } = Array;
const { apply } = Reflect;
const box = Object;
const [RegExpClass, MapClass, SetClass] = [RegExp, Map, Set];
const [mapHas, setHas] = [Map.prototype.has, Set.prototype.has];

const MOST_HINTS = 256;
/** So that one loop does not crowd out what comes after it. */
const MOST_PER_PLACE = 12;

/** What the collector needs of the runtime. */
interface Position {
  readonly last: number;
  listening: number;
}

/** Turns what the probes show into hints. Nothing here runs unless the engine listens. */
export class HintCollector {
  hints: ComparisonHint[] | undefined = undefined;
  private readonly tally = new MapClass<number, number>();

  constructor(private readonly runtime: Position) {}

  listen(hints: ComparisonHint[] | undefined): void {
    this.hints = hints;
    this.runtime.listening = hints ? 1 : 0;
    if (this.tally.size > 0) this.tally.clear();
  }

  decided(missed: number, held: boolean, operator: string, left: unknown, right: unknown): void {
    const at = this.runtime.last;
    if (operator === 'truthy' || operator === 'present') return;
    if (operator === 'typeof') this.typed(left, right, missed);
    else if (operator === 'instanceof') this.add({ at, kind: 'instanceof', value: left, of: right }, missed);
    else if (operator !== 'in') this.add({ at, kind: 'compare', left, right, condition: missed }, missed);
    else if (!held) this.missed(right, left, false);
  }

  typed(value: unknown, type: unknown, place?: number): void {
    if (typeof type === 'string') this.add({ at: this.runtime.last, kind: 'typeof', value, type }, place);
  }

  missed(holder: unknown, key: unknown, called: boolean): void {
    if (holder !== undefined && holder !== null) this.add({ at: this.runtime.last, kind: 'miss', holder, key, called });
  }

  /** `key` is about to be read from `holder`. */
  reading(holder: unknown, key: string, called: boolean): void {
    if (!proxies.has(holder as object) && !(key in box(holder))) this.missed(holder, key, called);
  }

  asked(method: string, receiver: unknown, argument: unknown): void {
    if (proxies.has(receiver as object) || proxies.has(argument as object)) return;
    const at = this.runtime.last;
    if (method === 'has' || method === 'get' || method === 'header' || method === 'hasOwnProperty') {
      const table = tableOfRequest(receiver);
      if (table || lacks(method, receiver, argument)) this.missed(table ?? receiver, argument, false);
    } else if (receiver instanceof RegExpClass) {
      if (typeof argument === 'string') this.add({ at, kind: 'match', pattern: receiver, text: argument });
    } else if (typeof receiver === 'string' && argument instanceof RegExpClass) {
      this.add({ at, kind: 'match', pattern: argument, text: receiver });
    } else if (typeof receiver === 'string' || isArray(receiver)) {
      this.add({ at, kind: 'search', whole: receiver, part: argument, method });
    }
  }

  private add(hint: ComparisonHint, place = hint.at): void {
    const { hints } = this;
    const seen = this.tally.get(place) ?? 0;
    if (!hints || seen >= MOST_PER_PLACE) return;
    this.tally.set(place, seen + 1);
    if (hints.length < MOST_HINTS) hints[hints.length] = hint;
    else this.runtime.listening = 0;
  }
}

/** Where `get(name)` looks, if `holder` is a request, its headers or its query. Whether the name is there is not asked. */
function tableOfRequest(holder: unknown): object | undefined {
  if (!isObject(holder)) return undefined;
  if (/ (Headers|URLSearchParams)]/.test(apply(describe, holder, []))) return holder;
  const request = hasOwn(holder, 'rawHeaders') ? holder : getOwnPropertyDescriptor(holder, 'req')?.value;
  return isObject(request) && hasOwn(request, 'rawHeaders') ? (request as { headers?: object }).headers : undefined;
}

function lacks(method: string, holder: unknown, key: unknown): boolean {
  if (!isObject(holder)) return false;
  if (method === 'hasOwnProperty') return !isObject(key) && !hasOwn(holder, key as PropertyKey);
  const has = holder instanceof MapClass ? mapHas : holder instanceof SetClass ? setHas : undefined;
  try {
    return has !== undefined && !apply(has, holder, [key]);
  } catch {
    // It only inherits from a collection.
    return false;
  }
}
