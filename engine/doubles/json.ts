import { keyName } from '../model/operation.js';
import { isNode, type Value } from '../model/value.js';
import { NO_SNAPSHOT, snapshot } from '../observe/snapshot.js';

const LARGEST = 100;

/** The text that an answer would come as. What JSON cannot hold is left out. */
export const jsonOf = (value: Value): string => JSON.stringify(dataOf(value) ?? null);

function dataOf(value: Value): unknown {
  if (!isNode(value)) return typeof value === 'bigint' ? Number(value) : value;
  if (value.kind === 'array') return value.items.map(dataOf);
  if (value.kind === 'date') return new Date(value.time);
  return value.kind === 'object'
    ? Object.fromEntries(value.entries.map(([key, item]) => [keyName(key), dataOf(item)]))
    : undefined;
}

/** The list or record that `text` holds, if it is JSON. */
export function recordIn(text: string): Value {
  try {
    const value = /^[[{]/.test(text) ? snapshot(JSON.parse(text), LARGEST) : undefined;
    return value === NO_SNAPSHOT ? undefined : value;
  } catch {
    return undefined;
  }
}
