import { isIdentifierName, printString } from '../../code/literals.js';
import { usesDoubles } from '../../model/double.js';
import { keyName } from '../../model/operation.js';
import type { TestCase } from '../../model/test-case.js';
import { childrenOf, isNode, type Value } from '../../model/value.js';
import { namesOptions } from '../../slots/kinds.js';
import { isVagueName, PLAIN_WORDS } from '../../slots/natural-values.js';
import { withArticle } from '../../with-article.js';
import { describe } from './phrases.js';

const DEEPEST = 3;
const FEW_FIELDS = 3;
/** A text that is no longer is best shown as it is. */
const SHORT_TEXT = 16;
const SIGNS: Readonly<Record<string, string>> = {
  ' ': 'a space',
  '\n': 'a line break',
  '\t': 'a tab',
  '\r': 'a carriage return',
};
const signOf = (character: string): string => SIGNS[character] ?? printString(character);

export interface Peculiarity {
  readonly phrase: string;
  /** A boundary or an option, which nobody passes by chance. A sign in a text may only be part of its format. */
  readonly isStriking: boolean;
}

/** What is unusual about the inputs of the call under test, as noun phrases, the most striking first: `an empty list`. */
export function peculiaritiesOf(test: TestCase): Peculiarity[] {
  const { sequence, steps, focus } = test;
  const found = new Map<string, boolean>();
  const note = (phrase: string, isStriking: boolean) => found.set(phrase, found.get(phrase) ?? isStriking);
  const visit = (value: Value, name: string, depth: number, isOption = namesOptions(name)): void => {
    if (isNode(value) && value.kind === 'ref') {
      const { operation, args } = sequence[value.index]!;
      if (operation.kind === 'value') visit(args[0], name, depth);
      else if (depth === 0) visitArguments(value.index, 1, name);
      return;
    }
    const striking = strikingIn(value, name);
    if (striking) note(striking, true);
    else if (typeof value === 'string' && value.length > SHORT_TEXT && depth === 0)
      for (const sign of signsIn(value))
        note(name ? `${sign} in ${name}` : sign[0] === "'" ? `a text with ${sign}` : sign, false);
    if (!isNode(value) || depth >= DEEPEST) return;
    if (value.kind === 'web') for (const item of value.items) visit(item, name, depth);
    if (value.kind === 'array')
      for (const item of value.items) visit(item, typeof item === 'string' && item ? name : 'item', depth + 1);
    for (const [key, item] of value.kind === 'object' ? value.entries : []) {
      const field = keyName(key);
      // A word or a flag was put there on purpose, where a letter or a plain word only fills a place.
      if (!/^[A-Za-z][\w-]{2,}$/.test(field) || PLAIN_WORDS.includes(field)) continue;
      // In a record with many fields, an empty list is only there because its type asks for one.
      if (isNode(item) && !isOption && childrenOf(item).length === 0 && childrenOf(value).length > FEW_FIELDS) continue;
      if (isNode(item)) visit(item, field, depth + 1, isOption);
      else if (isOption || !/^.?$/.test(String(item)))
        note(`${field}: ${describe(test, item)}`, typeof item === 'boolean' || isOption);
      if (childrenOf(item).length > 0 && isOption) note(`the ${field} option`, true);
    }
  };
  const visitArguments = (at: number, depth: number, role = ''): void => {
    for (const [position, arg] of sequence[at]!.args.entries()) {
      const name = role || (steps[at]?.parameters[position] ?? '');
      visit(arg, isIdentifierName(name) && !isVagueName(name) ? name : '', depth);
    }
  };
  visitArguments(focus, 0);
  const { receiver } = sequence[focus]!;
  // What the receiver was made from says little once something else has been done to it.
  const isUntouched = sequence.slice(0, focus).every((statement) => statement.receiver !== receiver);
  if (receiver !== undefined && isUntouched && !usesDoubles(sequence)) visitArguments(receiver, 1);
  return [...found]
    .map(([phrase, isStriking]) => ({ phrase, isStriking }))
    .sort((a, b) => Number(b.isStriking) - Number(a.isStriking));
}

function strikingIn(value: Value, name: string): string | undefined {
  const as = (what: string) => (name ? `${what} as ${name}` : what);
  if (value === undefined || value === null) return as(String(value));
  if (typeof value === 'boolean') return name && `${name}: ${value}`;
  if (typeof value === 'number') {
    if (Object.is(value, 0)) return name && `${name} 0`;
    if (!Number.isFinite(value) || value === 0) return as(Object.is(value, -0) ? '-0' : String(value));
    if (value < 0) return `a negative ${name || 'number'}`;
    if (value >= 1e9) return `a very large ${name || 'number'}`;
    return Number.isInteger(value) ? undefined : `a fractional ${name || 'number'}`;
  }
  if (typeof value === 'string') {
    if (value.trim() === '') return as(value === '' ? 'an empty string' : 'white space');
    if (/^(__proto__|constructor|prototype)$/.test(value)) return as(printString(value));
    if (/[^\0-~]/.test(value)) return `a character beyond ASCII${name && ` in ${name}`}`;
    return value.trim() === value ? undefined : `white space around ${name || 'the text'}`;
  }
  if (!isNode(value)) return as(withArticle(typeof value));
  if (value.kind === 'date') return Number.isNaN(value.time) ? as('an invalid date') : undefined;
  if (value.kind === 'callback')
    return value.body.does === 'throw' ? `${withArticle(name || 'callback')} that throws` : undefined;
  return /^(array|object|map|set)$/.test(value.kind) && childrenOf(value).length === 0
    ? as(`an empty ${value.kind}`)
    : undefined;
}

function signsIn(text: string): string[] {
  const isSign = (character: string) => /[^A-Za-z\d]/.test(character);
  const doubled = [...text.matchAll(/([^A-Za-z\d\s])\1/g)].map(([run]) => printString(run));
  const [first, last] = [text[0]!, text.at(-1)!];
  const ends =
    text.length > 1
      ? [isSign(first) && `a leading ${signOf(first)}`, isSign(last) && `a trailing ${signOf(last)}`]
      : [];
  const capitals = /^[^a-z]*[A-Z]{2}[^a-z]*$/.test(text) && 'capitals';
  return [...ends, ...doubled, ...[...text.replaceAll(' ', '')].filter(isSign).map(signOf), capitals].filter(
    (sign) => sign !== false,
  );
}
