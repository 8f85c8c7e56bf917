import { type ExportPath, keyName, type Place } from './operation.js';
import type { Sequence, Statement } from './sequence.js';
import { type Answer, type Callback, isNode, type Value } from './value.js';

export type Double = Callback & { readonly body: { readonly does: 'answer' } };

export const doubleOf = (answers: readonly Answer[]): Double => ({
  kind: 'callback',
  body: { does: 'answer', answers },
});

export const isDouble = (value: Value): value is Double =>
  isNode(value) && value.kind === 'callback' && value.body.does === 'answer';

export const BASE_CLASS: Value = { kind: 'callback', body: { does: 'construct' } };

export const isBaseClass = (value: Value): boolean =>
  isNode(value) && value.kind === 'callback' && value.body.does === 'construct';

/** Whether `value` is a double or a base class, or an object that has one among its members at any depth. */
export function holdsDouble(value: Value): boolean {
  if (!isNode(value)) return false;
  return value.kind === 'object'
    ? value.entries.some(([, member]) => holdsDouble(member))
    : isDouble(value) || isBaseClass(value);
}

export const usesDoubles = (sequence: Sequence): boolean => sequence.some(({ args }) => args.some(holdsDouble));

/** Whether a double takes the place of something, and is not only passed as an argument. */
export const placesDoubles = (sequence: Sequence): boolean =>
  sequence.some(({ operation }) => operation.kind === 'double');

/** As a person would name it: `Note.findById`, `fetch`, `nodemailer.createTransport().sendMail`. */
export function placeName(place: Place): string {
  if (place.in === 'global') return place.key;
  if (place.in === 'export') return `${exportName(place.of)}.${place.key}`;
  return `${place.module.replace(/^node:/, '')}.${place.member}`.replace(/\.default\b/, '');
}

function exportName({ module, path }: ExportPath): string {
  const keys = path.map(keyName);
  const isMain = keys.length === 0 || keys[0] === 'default' || keys[0] === 'prototype';
  const file = module.replace(/(\/index)?\.\w+$/, '').replace(/.*\//, '');
  return [...(isMain ? [file] : []), ...keys.filter((key) => key !== 'default')].join('.');
}

/** The name of the function itself: `findById`. */
export const memberName = (place: Place): string => placeName(place).replace(/.*[./]|\(\)/g, '');

/** Tells places apart where their names do not. */
export const placeId = (place: Place): string =>
  place.in === 'export' ? `${place.of.module} ${placeName(place)}` : placeName(place);

/** The statement that puts `double` at `place` for the rest of the test. */
export function replacing(place: Place, double: Double): Statement {
  return { operation: { kind: 'double', place, id: `(double) ${placeId(place)}`, owner: '' }, args: [double] };
}
