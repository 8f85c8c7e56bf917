import { isPlainObject } from '../execute/exports.js';

const JUNK_TEXT = /undefined|NaN|\[object \w+\]/;
const PARTS_SEEN = 8;
const DEEPEST = 2;

/** How much of a result shows that its input made no sense: 1 for a NaN or the like in a text, less for a part that is missing or empty. */
export function junkIn(live: unknown, depth = 0): number {
  if (typeof live === 'string') return live === '' ? 0.03 : JUNK_TEXT.test(live) ? 1 : 0;
  if (typeof live !== 'object') return Number.isNaN(live) ? 1 : live === undefined && depth > 0 ? 0.15 : 0;
  if (depth >= DEEPEST) return 0;
  let junk = 0;
  if (Array.isArray(live)) {
    for (let i = Math.min(live.length, PARTS_SEEN) - 1; i >= 0; i--) junk += junkIn(live[i], depth + 1);
  } else if (isPlainObject(live)) {
    for (const key of Object.keys(live).slice(0, PARTS_SEEN)) {
      const descriptor = Object.getOwnPropertyDescriptor(live, key);
      if (descriptor && 'value' in descriptor) junk += junkIn(descriptor.value, depth + 1);
    }
  }
  return Math.min(junk, 2);
}
