import { type Double, isDouble } from '../model/double.js';
import { type Place, siblingOf } from '../model/operation.js';
import { type Entry, isNode, type Node, type Value } from '../model/value.js';
import { printCallback } from './callbacks.js';
import { printKey, printPattern, printPrimitive, printString } from './literals.js';
import { plainScope, type Scope } from './scope.js';

/** What a value needs of the test around it. */
export interface Surroundings {
  readonly scope: Scope;
  /** The code for the result of a statement. */
  result(index: number): string;
  /** The name of the function that gives paths in the test's temporary folder. */
  files(): string;
  /** Under a cast or in a variable, nothing else gives the parameters of a callback their types. */
  readonly typesCallbacks?: boolean;
  /** Dates are built from their fields, so that they show the same day and hour in every time zone. */
  readonly localTime?: boolean;
  /** Prints a double as the runner's users write it. */
  readonly double?: ((double: Double, print: (value: Value) => string, place?: Place) => string) | undefined;
}

export const NOWHERE: Surroundings = { scope: plainScope(), result: (index) => `result${index}`, files: () => 'file' };

const LONGEST_RUN = 40;

/** The expression that builds `value`. */
export function printValue(value: Value, around: Surroundings = NOWHERE): string {
  if (typeof value === 'string') return printText(value);
  if (!isNode(value)) return printPrimitive(value);
  const { scope } = around;
  const print = (child: Value): string => printValue(child, around);
  const list = (items: readonly Value[]): string => `[${items.map(print).join(', ')}]`;
  const filled = (items: readonly Value[]): string => (items.length > 0 ? list(items) : '');
  switch (value.kind) {
    case 'ref':
      return around.result(value.index);
    case 'export':
      return [value.of, ...(value.or ?? []).map((name) => siblingOf(value.of, name))].map(scope.exported).join(' | ');
    case 'symbol':
      return `Symbol.for(${printString(value.name)})`;
    case 'array':
      return list(value.items);
    case 'object':
      return printObject(value.entries, value.bare, around);
    case 'map':
      return `new Map(${filled(value.entries.map((items) => ({ kind: 'array', items })))})`;
    case 'set':
      return `new Set(${filled(value.items)})`;
    case 'date':
      return `new Date(${(around.localTime && printFields(value.time)) || printTime(value.time)})`;
    case 'regexp':
      return printRegExp(value, scope);
    case 'bytes':
      return printBytes(value, list(value.items));
    case 'error': {
      const error = `new ${value.type}(${printString(value.message)})`;
      return value.entries?.length ? `Object.assign(${error}, ${printObject(value.entries, false, around)})` : error;
    }
    case 'promise':
      return `Promise.resolve(${value.value === undefined ? '' : print(value.value)})`;
    case 'url':
      return `new URL(${printString(value.href)})`;
    case 'web':
      return `new ${value.type}(${value.items.map(print).join(', ')})`;
    case 'signal':
      return value.aborted ? 'AbortSignal.abort()' : 'new AbortController().signal';
    case 'emitter':
      if (value.events) {
        const parts = value.entries?.length ? [value.events, value.entries] : [value.events];
        return scope.helper('emitting', ...parts.map((entries) => printObject(entries, false, around)));
      }
      return `new ${scope.imported('node:events', 'EventEmitter')}()`;
    case 'stream':
      if (value.writable) return `new ${scope.imported('node:stream', 'PassThrough')}()`;
      return `${scope.imported('node:stream', 'Readable')}.from(${list(value.items)})`;
    case 'iterator':
      return `(${value.async ? 'async ' : ''}function* () { yield* ${list(value.items)}; })()`;
    case 'file':
      return `${around.files()}(${printString(value.name)}${value.content === undefined ? '' : `, ${print(value.content)}`})`;
    case 'callback':
      if (around.double && isDouble(value)) return around.double(value, print);
      return printCallback(value, print, around.typesCallbacks === true);
    case 'done':
      return 'done';
  }
}

function printText(text: string): string {
  const unit = text.length > LONGEST_RUN ? text.slice(0, (text + text).indexOf(text, 1)) : text;
  const repeats = unit.length < text.length && unit.length <= LONGEST_RUN / 4;
  return repeats ? `${printString(unit)}.repeat(${text.length / unit.length})` : printString(text);
}

function printObject(entries: readonly Entry[], bare: boolean | undefined, around: Surroundings): string {
  const { scope } = around;
  const properties = entries.map(([key, value]) => {
    if (key === 'then' && !scope.isShownOnly)
      return `...${scope.helper('thenable', printValue(value, { ...around, typesCallbacks: scope.typescript }))}`;
    const [name, code] = [printKey(key), printValue(value, around)];
    return name === code && isNode(value) && !name.startsWith('[') ? name : `${name}: ${code}`;
  });
  const literal = properties.length > 0 ? `{ ${properties.join(', ')} }` : '{}';
  if (!bare) return literal;
  // TypeScript takes `__proto__` for one more property.
  if (!scope.typescript && properties.length > 0) return `{ __proto__: null, ${properties.join(', ')} }`;
  return properties.length > 0 ? `Object.assign(Object.create(null), ${literal})` : 'Object.create(null)';
}

/** Undefined for an invalid date, and for a year that the constructor would take for 19xx. */
function printFields(time: number): string | undefined {
  const date = new Date(time);
  if (!(date.getUTCFullYear() >= 100)) return undefined;
  const clock = [date.getUTCHours(), date.getUTCMinutes(), date.getUTCSeconds(), date.getUTCMilliseconds()];
  const day = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate()];
  return [...day, ...clock.slice(0, clock.findLastIndex(Boolean) + 1)].join(', ');
}

function printTime(time: number): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime()) || time === 0) return printPrimitive(time);
  // A date without a time is read as UTC, so the short form means the same in every time zone.
  return printString(date.toISOString().replace('T00:00:00.000Z', '').replace('.000Z', 'Z'));
}

function printRegExp({ source, flags }: Node & { kind: 'regexp' }, scope: Scope): string {
  const args = [printString(source), printString(flags)];
  return (
    printPattern(source, flags) ??
    (scope.isShownOnly ? `new RegExp(${args.join(', ')})` : scope.helper('regExp', ...args))
  );
}

function printBytes({ type, items }: Node & { kind: 'bytes' }, list: string): string {
  if (type === 'ArrayBuffer') return `new Uint8Array(${list}).buffer`;
  if (type === 'DataView') return `new DataView(new Uint8Array(${list}).buffer)`;
  if (type.startsWith('Big')) return `new ${type}([${items.map((item) => `${BigInt(item)}n`).join(', ')}])`;
  if (type !== 'Buffer') return `new ${type}(${list})`;
  const isText = items.length > 1 && items.every((byte) => byte === 10 || (byte >= 32 && byte < 127));
  return `Buffer.from(${isText ? printText(items.map((byte) => String.fromCharCode(byte)).join('')) : list})`;
}
