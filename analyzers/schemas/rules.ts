import type { Value } from '../../engine/model/value.js';

/** One thing that a schema says of a field, by the name that validators give it: `string`, `email`, `min(3)`. */
export interface Rule {
  /** In lower case, and without a leading `is`. */
  readonly name: string;
  /** Its arguments as far as they are literals, with lists flattened. A nested schema stands as an example of it. */
  readonly args: readonly Value[];
}

/** By a rule's name, or else by the field's. */
const TEXTS: readonly (readonly [RegExp, string])[] = [
  [/e-?mail/, 'ann@example.com'],
  [/^(uuid|guid)/, '3f2b8c1e-5a47-4d09-9b6e-2c8d1f7a4e30'],
  [/^(mongoid|objectid|hex)$/, '507f1f77bcf86cd799439011'],
  [/ur[il]$|^(website|link)$/, 'https://example.com/a'],
  [/^(date-?time|datestring|iso(8601|date)?)$/, '2024-01-15T12:00:00.000Z'],
  [/^date$/, '2024-01-15'],
  [/password/, 'Passw0rd!x'],
  [/phone/, '+442079460000'],
];
const CHOICES = /^(valid|enum|oneof|in|literal|const|picklist|equals?|default)$/;
const NUMBERS = /^(number|int|integer|float|numeric|positive|decimal)$/;
const KINDS = /^(string|boolean|bool|array|object|date|email|uuid|url|enum|valid|notempty|length|minlength)$/;

/** Whether the rules are a validator's, and not just any calls. */
export const isSchema = (rules: readonly Rule[]): boolean =>
  rules.some(({ name }) => KINDS.test(name) || NUMBERS.test(name));

/** A value for the field that meets its rules, as far as they are understood. */
export function exampleFor(field: string, rules: readonly Rule[]): Value {
  const find = (names: RegExp) => rules.find(({ name, args }) => names.test(name) && args[0] !== undefined)?.args[0];
  const has = (names: RegExp) => rules.some(({ name }) => names.test(name));
  const bound = (names: RegExp) => (typeof find(names) === 'number' ? (find(names) as number) : undefined);
  const [least, most] = [bound(/^(min|minimum|minlength|length|gte?)$/), bound(/^(max|maximum|maxlength|lte?)$/)];
  const text = (names: readonly string[]) => TEXTS.find(([test]) => names.some((name) => test.test(name)))?.[1];
  const single = (): Value => {
    const chosen = find(CHOICES) ?? find(/^(object|keys|shape|items|of|array)$/);
    if (chosen !== undefined) return chosen;
    if (has(NUMBERS)) return Math.min(most ?? Number.POSITIVE_INFINITY, Math.max(2, (least ?? 0) + 1));
    if (has(/^bool(ean)?$/)) return true;
    if (has(/^object$/)) return { kind: 'object', entries: [] };
    const known = text(rules.map(({ name }) => name)) ?? text([field.toLowerCase()]);
    return known ?? field.padEnd(Math.min(least ?? 0, 200), 'x').slice(0, most);
  };
  return has(/^array$/) ? { kind: 'array', items: [single()] } : single();
}
