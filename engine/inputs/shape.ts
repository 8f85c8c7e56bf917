import { isObject } from '../execute/exports.js';
import type { Choice } from '../slots/choice.js';
import { kindOfLive } from '../slots/kinds.js';
import { Oddness } from '../slots/slot.js';

/** Whether data that a call returned has the fields that `choice` requires; for a list, whether its first element fits. */
export function hasShape(live: unknown, choice: Choice): boolean {
  if (!isObject(live) || typeof live === 'function') return true;
  if (choice.kind !== 'array') return choice.fields.every(({ name, optional }) => optional || name in live);
  const item = choice.item(0);
  if (live[0] === undefined || item.open) return true;
  const kind = kindOfLive(live[0]);
  const fits = (one: Choice) => one.kind === kind && (kind !== 'object' || hasShape(live[0], one));
  return item.choices.some((one) => one.oddness === Oddness.ordinary && fits(one));
}
