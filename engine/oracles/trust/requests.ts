import type { Method } from '../../catalog/method.js';
import { childSlot } from '../../inputs/sites.js';
import { Part } from '../../model/request.js';
import { childrenOf, isNode, type Value } from '../../model/value.js';
import type { Slot } from '../../slots/slot.js';
import { Trust } from './levels.js';

/**
 * A client may send any query and any body. But the router supplies every parameter, and a token has the claims that
 * the application itself puts in.
 */
export function trustInRequest({ signature: { slots } }: Method, args: readonly Value[]): number {
  const headers = args[Part.headers];
  const tokens = childrenOf(headers).flatMap((value, i) =>
    isNode(value) && isNode(headers) ? [isComplete(value, childSlot(slots[Part.headers]!, headers, i))] : [],
  );
  return [isComplete(args[Part.params], slots[Part.params]!), ...tokens].every(Boolean) ? Trust.full : Trust.doubtful;
}

/** Whether it has every field that the code is known to read, each of the kind that the code takes it for. */
function isComplete(value: Value, slot: Slot): boolean {
  const fields = slot.choiceOf('object')?.fields ?? [];
  if (!isNode(value) || value.kind !== 'object') return fields.length === 0 && typeof value === 'string';
  return fields.every(({ name }) =>
    value.entries.some(([key, item], i) => key === name && isComplete(item, childSlot(slot, value, i))),
  );
}
