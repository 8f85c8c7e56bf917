import type { Site } from '../../inputs/sites.js';
import { isNode, type Value } from '../../model/value.js';
import type { Random } from '../../random.js';
import { PLANTED } from '../faults/pollution.js';
import { replaced } from './texts.js';

const ROUTES = [
  ['__proto__'],
  ['__proto__'],
  ['__proto__'],
  ['constructor', 'prototype'],
  ['constructor', 'prototype'],
  ['a', '__proto__', '__proto__'],
];
const WORD = /[A-Za-z_]\w*/g;

const routeBy = (random: Random): string[] => [...random.pick(ROUTES), PLANTED];
const listOf = (items: readonly Value[]): Value => ({ kind: 'array', items });

/** A value of the same kind as the site's that leads to a prototype, if its kind can. */
export function towardsPrototype({ value }: Site, random: Random): Value {
  if (typeof value === 'string') return random.chance(0.85) ? textToPrototype(value, random) : listToPrototype(random);
  if (!isNode(value)) return undefined;
  return value.kind === 'object'
    ? objectToPrototype(random)
    : value.kind === 'array'
      ? listToPrototype(random)
      : undefined;
}

/** `text` with a path to a prototype in the place of one of its words, or of all of it. */
function textToPrototype(text: string, random: Random): string {
  const route = routeBy(random);
  const [head, ...rest] = route;
  // A path is most likely read in the notation that it came in.
  const [separator] = /[./:]/.exec(text) ?? [];
  if (separator && random.chance(0.4)) return (text.startsWith(separator) ? separator : '') + route.join(separator);
  const path = random.pick([
    route.join('.'),
    route.join('.'),
    route.join('/'),
    `/${route.join('/')}`,
    head + rest.map((key) => `[${key}]`).join(''),
    route.reduceRight((inner, key) => `{"${key}":${inner}}`, '1'),
    `[${route.slice(0, -1).join('.')}]\n${PLANTED}=1`,
    head!,
    head!,
    PLANTED,
  ]);
  return (random.chance(0.7) ? replaced(text, WORD, () => path, random) : undefined) ?? path;
}

/** A path as a list. A key in a list of its own gets past a check by `===`, and is still that key when it is used. */
function listToPrototype(random: Random): Value {
  const isWrapped = random.chance(0.5);
  return listOf(routeBy(random).map((key) => (isWrapped && key !== PLANTED ? listOf([key]) : key)));
}

/** An object whose nested keys, or whose one key, spell a path to a prototype. */
function objectToPrototype(random: Random): Value {
  const keys = random.chance(0.7) ? routeBy(random) : [textToPrototype('', random)];
  return keys.reduceRight<Value>((inner, key) => ({ kind: 'object', entries: [[key, inner]] }), 1);
}
