import type { Type } from '../model/type.js';
import type { Callback, CallbackBody } from '../model/value.js';
import type { Naturals } from '../slots/naturals.js';

// How much a value adds to the cost of a sequence: the more there is to read in it, the more.

/** Below the size of any other value, and the less the earlier it stands among the natural ones. */
function sizeOfNatural(rank: number): number {
  return 1 - 0.2 / (1 + rank / 4);
}

export function sizeOfNumber(value: number, naturals?: Naturals): number {
  const rank = naturals?.rankOf(value);
  if (rank !== undefined) return sizeOfNatural(rank);
  if (naturals?.strings.length && naturals.numbers.length === 0) return 2 + sizeOfNumber(value);
  if (Number.isInteger(value) && value > 0 && value < 10) return 1 + value / 100;
  if (!Number.isFinite(value) || Object.is(value, -0)) return 12;
  if (value === 0) return 1.3;
  const magnitude = Math.abs(value);
  const digits = String(magnitude).length;
  return (
    1 + (value < 0 ? 0.7 : 0) + digits * (Number.isInteger(value) ? 0.4 : 0.7) + Math.abs(Math.log10(magnitude)) / 20
  );
}

/** With `naturals`, what counts is less its length than how unlike them it is. */
export function sizeOfString(text: string, naturals?: Naturals): number {
  const rank = naturals?.rankOf(text);
  if (rank !== undefined) return sizeOfNatural(rank) + text.length / 1000;
  if (text === '') return 2.5;
  let size = naturals ? 1 + text.length * 0.02 + naturals.surpriseOf(text) : 1.2 + text.length * 0.3;
  if (text[0] === ' ' || text[text.length - 1] === ' ') size += 1;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code < 32 || code > 126) size += code === 10 ? 0.3 : 3;
    else if (code < 48 || (code > 57 && code < 97) || code > 122) size += naturals ? 0.02 : 0.15;
    else size += code <= 57 ? (code === 48 ? 0.012 : (code - 48) / 200) : (code - 97) / 1000;
  }
  return size;
}

/** Beyond that of any node, and of the values that it holds. `type` is what the code takes it for. */
export function sizeOfCallback({ async, body }: Callback, type: Type | undefined): number {
  // Where nothing is done with its result, a callback that does nothing is the plainest.
  const isNeedless = type?.kind === 'function' && type.returns.kind === 'undefined' && body.does !== 'return';
  return (async ? 2 : 0) + sizeOfBody(body) + (isNeedless ? 4 : 0);
}

function sizeOfBody(body: CallbackBody): number {
  // The `undefined` that it returns is not written.
  if (body.does === 'return') return body.value === undefined ? -1.5 : 0;
  if (body.does === 'echo') return 1.4 + 2 * body.position;
  return body.does === 'apply' || body.does === 'combine' ? 1.6 : 4;
}
