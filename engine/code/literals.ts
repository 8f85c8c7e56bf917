import type { Key } from '../model/operation.js';
import type { Primitive } from '../model/value.js';

const ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t', '\\': '\\\\' };
/** Backslashes, all that a reader could not see, and the brace of a `${`, which linters take for a mistake. */
const UNSAFE = /[\\\p{C}\p{Zl}\p{Zp}]|(?! )\p{Zs}|(?<=\$)\{/gu;
const CONSTANTS = ['E', 'LN2', 'LN10', 'LOG2E', 'LOG10E', 'PI', 'SQRT1_2', 'SQRT2'] as const;
const NAMED_NUMBERS = new Map<number, string>([
  ...CONSTANTS.map((name) => [Math[name], `Math.${name}`] as const),
  ...(['EPSILON', 'MAX_SAFE_INTEGER', 'MAX_VALUE', 'MIN_VALUE'] as const).map(
    (name) => [Number[name], `Number.${name}`] as const,
  ),
]);

export function printPrimitive(value: Primitive): string {
  if (typeof value === 'string') return printString(value);
  if (typeof value === 'number') return printNumber(value);
  return typeof value === 'bigint' ? `${value}n` : String(value);
}

export function printString(text: string): string {
  const quote = text.split("'").length > text.split('"').length ? '"' : "'";
  return quote + text.replace(UNSAFE, escapeCharacter).replaceAll(quote, `\\${quote}`) + quote;
}

/** `text` with nothing in it that could end a line or a comment, or drive a terminal. */
export function printComment(text: string): string {
  return `// ${text.replace(/[\p{C}\p{Zl}\p{Zp}]/gu, escapeCharacter)}`;
}

function escapeCharacter(character: string): string {
  const hex = character.codePointAt(0)!.toString(16);
  return ESCAPES[character] ?? (hex.length > 4 ? `\\u{${hex}}` : `\\u${hex.padStart(4, '0')}`);
}

function printNumber(value: number): string {
  if (value < 0 || Object.is(value, -0)) return `-${printNumber(-value)}`;
  const text = String(value).replace('e+', 'e');
  return NAMED_NUMBERS.get(value) ?? (resemblesConstant(text) ? withShiftedPoint(text) : text);
}

/** Linters take `3.1416` for a mistyped `Math.PI`, and accept `0.31416e1`. */
function resemblesConstant(text: string): boolean {
  const decimals = /^\d\.(\d{3,})$/.exec(text)?.[1]?.length;
  return (
    decimals !== undefined &&
    CONSTANTS.some((name) => Math.abs(Math[name] - Number(text)) < 10 ** -Math.min(decimals, 15))
  );
}

function withShiftedPoint(text: string): string {
  return text[0] === '0' ? `${text[2]}.${text.slice(3)}e-1` : `0.${text.replace('.', '')}e1`;
}

/** Whether `name` can follow a dot. Letters outside the common scripts are quoted, as old parsers lack some. */
export function isIdentifierName(name: string): boolean {
  return /^[$_\p{ID_Start}][$\p{ID_Continue}]*$/u.test(name) && !/[^ -\u1fff\u3041-\u30fa\u4e00-\ud7a3]/.test(name);
}

const isIndex = (key: string): boolean => /^(0|[1-9]\d{0,8})$/.test(key);

function printSymbol(key: Exclude<Key, string>): string {
  return 'wellKnown' in key ? `Symbol${printMember(key.wellKnown)}` : `Symbol.for(${printString(key.registered)})`;
}

/** The expression that evaluates to `key`. */
export function printKeyValue(key: Key): string {
  return typeof key === 'string' ? printString(key) : printSymbol(key);
}

/** `key` before the colon of an object literal. Only a computed `__proto__` makes an own property. */
export function printKey(key: Key): string {
  if (typeof key !== 'string' || key === '__proto__') return `[${printKeyValue(key)}]`;
  return isIdentifierName(key) || isIndex(key) ? key : printString(key);
}

/** `.key` or `[key]`. */
export function printMember(key: Key | number): string {
  if (typeof key === 'number') return `[${printNumber(key)}]`;
  if (typeof key === 'string' && isIdentifierName(key)) return `.${key}`;
  return `[${typeof key === 'string' && isIndex(key) ? key : printKeyValue(key)}]`;
}

/** What linters object to in a literal: control characters, needless escapes, runs of spaces, empty classes, backreferences. */
const DOUBTFUL_PATTERN = /[^ -~]|\\(x|u00|u\{0*)[01]| {2}|\[\^?\]|\\[^bBdDsSwWfnrtvxupP^$\\.*+?()[\]{}|/]|\(\?[-ims]/;

/** In a class these stand for themselves, so linters refuse their escapes. */
const ESCAPED_IN_CLASS = /(?<!\\)\[(?:\\.|[^\]\\])*?\\[$.*+?()[{}|/^]/;

/** The literal of a regular expression, if it has one that ES2020 can parse and linters accept. */
export function printPattern(source: string, flags: string): string | undefined {
  const text = source.replaceAll('\\\\', '_');
  if (!/^[gimsuy]*$/.test(flags) || DOUBTFUL_PATTERN.test(text) || ESCAPED_IN_CLASS.test(text)) return undefined;
  try {
    return new RegExp(source, flags).source === source ? `/${source}/${flags}` : undefined;
  } catch {
    return undefined;
  }
}
