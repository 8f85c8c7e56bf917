import { isIdentifierName } from './literals.js';

const words = (text: string): string[] => text.trim().split(/\s+/);

const KEYWORDS = words(`
  arguments async await break case catch class const continue debugger default delete do else enum eval export
  extends false finally for function if implements import in instanceof interface let new null of package private
  protected public return static super switch this throw true try typeof undefined var void while with yield`);

/** The globals that printed code relies on, or that linters forbid shadowing. */
const GLOBALS = words(`
  AbortController AbortSignal AggregateError Array ArrayBuffer Atomics BigInt BigInt64Array BigUint64Array Boolean
  Buffer DataView Date Error EvalError FinalizationRegistry Float32Array Float64Array Function Infinity Int16Array
  Int32Array Int8Array Intl Iterator JSON Map Math NaN Number Object Promise Proxy RangeError ReferenceError Reflect
  RegExp Set SharedArrayBuffer String Symbol SyntaxError TypeError URIError URL Uint16Array Uint32Array Uint8Array
  Uint8ClampedArray WeakMap WeakRef WeakSet __dirname __filename console constructor decodeURI decodeURIComponent
  encodeURI encodeURIComponent escape exports global globalThis hasOwnProperty isFinite isNaN isPrototypeOf module
  parseFloat parseInt process propertyIsEnumerable require setImmediate toLocaleString toString unescape valueOf`);

/** The names that the frameworks and our own snippets use inside a test. */
const OURS = words('afterEach args assert describe done expect i it jest t vi');

const RESERVED = new Set([...KEYWORDS, ...GLOBALS, ...OURS]);

export function isUsable(name: string): boolean {
  return isIdentifierName(name) && !RESERVED.has(name);
}

/** The first of `wishes` that is usable and free, else the first usable one with a number. */
export function freeName(wishes: readonly string[], isTaken: (name: string) => boolean): string {
  const usable = wishes.filter(isUsable);
  const free = usable.find((name) => !isTaken(name));
  if (free) return free;
  const base = usable[0] ?? 'value';
  let count = 2;
  while (isTaken(base + count)) count++;
  return base + count;
}

function wordsOf(text: string): string[] {
  return text.match(/\p{Lu}+(?!\p{Ll})\d*|\p{Lu}?[\p{Ll}\p{Lo}]+\d*|\d+/gu) ?? [];
}

export const capitalised = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** `YAMLException` gives `yamlException`. */
export function camelCase(text: string): string {
  return wordsOf(text)
    .map((word, i) => (i === 0 ? word.toLowerCase() : capitalised(word.toLowerCase())))
    .join('');
}

/** `LinkedList` gives `linked-list`. */
export function kebabCase(text: string): string {
  return wordsOf(text).join('-').toLowerCase();
}

/** What to call a module, from its path: its base name, or its folder's if that says nothing. Empty if neither does. */
export function moduleName(path: string): string {
  const parts = path.replace(/(\.min)?\.[cm]?[jt]sx?$/, '').split('/');
  return parts.findLast((part) => !/^(index|main|src|source|lib|dist|build|cjs|esm|\.*)$/.test(part)) ?? '';
}
