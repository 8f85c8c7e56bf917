import { mainNames } from '../../code/exports.js';
import { isIdentifierName } from '../../code/literals.js';
import { plainScope, type Scope } from '../../code/scope.js';
import { NOWHERE, printValue } from '../../code/values.js';
import { keyName, type Operation, traitsOf } from '../../model/operation.js';
import type { HintedTest } from '../../model/print-hints.js';
import type { Statement } from '../../model/sequence.js';
import { isNode, type Value } from '../../model/value.js';
import { variablesOf } from '../../model/variables.js';
import { withArticle } from '../../with-article.js';
import { setbacksOf } from './double-phrases.js';

export const LONGEST_VALUE = 26;
const LONGEST_ARGUMENTS = 44;
const NOUNS: Readonly<Record<string, string>> = { map: 'Map', set: 'Set', regexp: 'RegExp', url: 'URL' };

export function callOf(test: HintedTest, { operation, args }: Statement, room = LONGEST_VALUE): string {
  if (operation.kind === 'value') return describe(test, args[0], room);
  const name = operation.id.replace(operation.kind === 'invoke' ? /\d*\(\)$/ : /^new |^.*#/, '');
  if (traitsOf(operation).does === 'write') return `${name.replace(/ ?=$/, '')} = ${describe(test, args[0])}`;
  return traitsOf(operation).does === 'read' ? name : `${name}(${argumentsOf(test, args, room)})`;
}

/** `LOG_LEVEL is 'debug'`, for each environment variable that the test sets, and then how its doubles fail. */
export function settingsOf(test: HintedTest): string[] {
  const variables = [...variablesOf(test.sequence)].map(([name, value]) => `${name} is ${describe(test, value)}`);
  return [...variables, ...setbacksOf(test.sequence)];
}

export function argumentsOf(test: HintedTest, args: readonly Value[], room = LONGEST_ARGUMENTS): string {
  const shown = args.filter((arg) => !isNode(arg) || arg.kind !== 'done');
  return listOf(
    shown.map((arg) => describe(test, arg, room > LONGEST_ARGUMENTS ? room : undefined)),
    room,
  );
}

/** A value as code if that is short, else in a few words. */
export function describe(test: HintedTest, value: Value, room = LONGEST_VALUE): string {
  if (isNode(value) && value.kind === 'ref') {
    const source = test.sequence[value.index]!;
    const call = callOf(test, source, room);
    const fits = source.operation.kind === 'value' || (source.receiver === undefined && call.length <= room);
    return fits ? call : typeOf(test, value.index);
  }
  if (isNode(value) && value.kind === 'file') return value.content === undefined ? 'a new path' : 'a file';
  if (isNode(value) && value.kind === 'date' && test.localTime && !Number.isNaN(value.time))
    return new Date(value.time)
      .toISOString()
      .replace(/(((T00:00)?:00)?\.000)?Z$/, '')
      .replace('T', ' ');
  const code = printValue(value, {
    ...NOWHERE,
    localTime: test.localTime,
    scope: scopeOf(test),
    result: (index) => describe(test, { kind: 'ref', index }),
  });
  if (code.length <= room || !isNode(value)) return shorten(code, room);
  if (value.kind === 'array') return value.items.length === 1 ? 'one item' : `${value.items.length} items`;
  if (value.kind === 'date') return code.slice("new Date('".length, -"')".length);
  if (value.kind !== 'object')
    return withArticle(value.kind === 'bytes' || value.kind === 'web' ? value.type : (NOUNS[value.kind] ?? value.kind));
  const keys = value.entries.map(([key]) => keyName(key));
  return keys.length > 0 && keys.every(isIdentifierName) ? `{ ${listOf(keys, LONGEST_VALUE)} }` : 'an object';
}

/** As many whole parts as there is room for, and at least one. */
function listOf(parts: readonly string[], room: number): string {
  const count = parts.findLastIndex((_, at) => at === 0 || parts.slice(0, at + 1).join(', ').length <= room) + 1;
  return [...parts.slice(0, count), ...(count < parts.length ? ['…'] : [])].join(', ');
}

export function shorten(text: string, length: number): string {
  const characters = [...text];
  if (characters.length <= length) return text;
  const end = /['")]$/.exec(text)?.[0] ?? '';
  return `${characters
    .slice(0, length - 1 - end.length)
    .join('')
    .replace(/[\\, ]+$/, '')}…${end}`;
}

/** A type that has no name is called after the function that makes it: `count()`, or `count()2` for a second such. */
const MADE = /^(.+?)((?:\(\))+)(\d*)$/;

export function nounOf(test: HintedTest, index: number): string {
  const type = test.steps[index]?.type || 'value';
  const [, maker] = MADE.exec(type) ?? [];
  return maker ? `result of ${maker}` : type.replace(/^(Object|Array)$/, (name) => name.toLowerCase());
}

/** What a group of tests is called: the operation's id, but in words for the call of a function that another returned. */
export function headingOf({ kind, id, owner }: Operation): string {
  if (kind !== 'invoke') return id;
  const [, maker, calls, number] = MADE.exec(owner) ?? [];
  if (!maker) return `the returned function ${owner}`;
  return `${number ? `function ${number}` : 'the function'} that ${maker}${calls!.slice(2)} returns`;
}

export const typeOf = (test: HintedTest, index: number): string => withArticle(nounOf(test, index));

/** Names the exports as the test's own operations do. */
export function scopeOf({ sequence }: HintedTest): Scope {
  const names = mainNames([sequence]);
  return plainScope((module) => names.get(module));
}
