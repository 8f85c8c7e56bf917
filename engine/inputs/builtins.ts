import type { BuiltinName } from '../model/type.js';
import { type Entry, isNode, type Value, type WebType } from '../model/value.js';
import type { Random } from '../random.js';
import { isWebType, WEB_ARGUMENTS } from '../slots/web-arguments.js';

const TIMES = [
  0,
  Date.UTC(2020, 0, 15, 12),
  Date.UTC(2021, 5, 30, 12, 30, 45),
  Date.UTC(2024, 1, 29, 12),
  Date.UTC(1999, 11, 31, 12),
];
const PATTERNS = ['a', '^a', 'o$', '\\d+', '[a-z]+', '(a)(b)?', '.'];
const ADDRESSES = [
  'https://example.com/',
  'https://example.com/a/b?x=1#top',
  'http://user@example.org:8080/a',
  'file:///a/b.txt',
];
const FRACTIONS = [0.5, -1.5, 2, 0.25];
const FILES = ['data.json', 'data.json', 'notes.txt', 'missing/data.json'];
const CONTENTS = ['', 'hello\n', '{"a":1}', '{"a":1}\n', '[1,2]', '\ufeff{"a":1}', '{', 'a=1\nb=2\n'];

/** Makers for the parts of a built-in value. */
export interface Parts {
  items(): Value[];
  item(position: number): Value;
  text(): string;
  /** A string of the subject's source. */
  constant(): string | undefined;
}

/** Kinds that need nothing beyond ECMAScript, and so can be tried on any subject. */
export const PORTABLE: readonly BuiltinName[] = ['Date', 'RegExp', 'Map', 'Set', 'Error', 'Uint8Array'];

export function anyBuiltin(random: Random, name: BuiltinName, parts: Parts): Value {
  if (isWebType(name)) return anyWebObject(random, name, parts);
  switch (name) {
    case 'Date':
      if (random.chance(0.04)) return { kind: 'date', time: Number.NaN };
      return {
        kind: 'date',
        time: random.pick(TIMES) + (random.chance(0.4) ? random.between(-400, 400) * 86_400_000 : 0),
      };
    case 'RegExp':
      return { kind: 'regexp', source: random.pick(PATTERNS), flags: random.pick(['', '', 'g', 'i']) };
    case 'Map':
      return {
        kind: 'map',
        entries: Array.from({ length: random.below(4) }, () => [parts.item(0), parts.item(1)] as const),
      };
    case 'Set':
      return { kind: 'set', items: parts.items() };
    case 'Error':
      return {
        kind: 'error',
        type: random.pick(['Error', 'Error', 'TypeError', 'RangeError'] as const),
        message: 'boom',
      };
    case 'Promise':
      return { kind: 'promise', value: parts.item(0) };
    case 'URL':
      return { kind: 'url', href: random.pick(ADDRESSES) };
    case 'AbortSignal':
      return { kind: 'signal', aborted: random.chance(0.5) };
    case 'EventEmitter':
      return { kind: 'emitter' };
    case 'Readable':
      return { kind: 'stream', items: Array.from({ length: random.below(3) }, parts.text) };
    case 'Writable':
      return { kind: 'stream', items: [], writable: true };
    case 'Iterable':
      return { kind: random.pick(['array', 'array', 'set', 'iterator'] as const), items: parts.items() };
    case 'AsyncIterable':
      return { kind: 'iterator', items: parts.items(), async: true };
    case 'Path':
      if (random.chance(0.4)) return { kind: 'file', name: random.pick(FILES) };
      return {
        kind: 'file',
        name: random.pick(FILES.slice(0, -1)),
        content: random.chance(0.7) ? random.pick(CONTENTS) : parts.text(),
      };
    default: {
      if (name.startsWith('Float') && random.chance(0.5))
        return { kind: 'bytes', type: name, items: random.shuffled(FRACTIONS).slice(random.below(FRACTIONS.length)) };
      const text = random.chance(0.5) ? parts.text().slice(0, 24) : '';
      const codes = text ? [...text].map((character) => character.charCodeAt(0) & 255) : undefined;
      const items = codes ?? Array.from({ length: random.below(5) }, () => random.pick([0, 1, 2, 3, 127, 128, 255]));
      return { kind: 'bytes', type: name, items };
    }
  }
}

function anyWebObject(random: Random, type: WebType, parts: Parts): Value {
  const items = WEB_ARGUMENTS[type].map((_, position) => parts.item(position));
  if (type === 'Request') items[0] = random.pick(ADDRESSES.slice(0, 2));
  const [names] = items;
  // The names that the code asks these for are among its strings.
  const name = isNode(names) && names.kind === 'object' && random.chance(0.6) ? parts.constant() : undefined;
  const entries: Entry[] = name ? [[name, parts.text()]] : [];
  return { kind: 'web', type, items: name ? [{ kind: 'object', entries }] : items };
}
