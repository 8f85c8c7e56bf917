import type { Value } from '../../model/value.js';
import type { Random } from '../../random.js';
import { PLANTED } from '../faults/pollution.js';
import { replaced } from './texts.js';

const ROUTES = [
  ['__proto__'],
  ['__proto__'],
  ['__proto__'],
  ['constructor', 'prototype'],
  ['a', '__proto__', '__proto__'],
];
const WORD = /[A-Za-z_]\w*/g;

const routeBy = (random: Random): string[] => [...random.pick(ROUTES), PLANTED];
const listOf = (items: readonly Value[]): Value => ({ kind: 'array', items });

/** `text` with a path to a prototype in the place of one of its words, or of all of it. */
export function textToPrototype(text: string, random: Random): string {
  const route = routeBy(random);
  const [head, ...rest] = route;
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
export function listToPrototype(random: Random): Value {
  const isWrapped = random.chance(0.5);
  return listOf(routeBy(random).map((key) => (isWrapped && key !== PLANTED ? listOf([key]) : key)));
}

/** An object whose nested keys, or whose one key, spell a path to a prototype. */
export function objectToPrototype(random: Random): Value {
  const keys = random.chance(0.7) ? routeBy(random) : [textToPrototype('', random)];
  return keys.reduceRight<Value>((inner, key) => ({ kind: 'object', entries: [[key, inner]] }), 1);
}
