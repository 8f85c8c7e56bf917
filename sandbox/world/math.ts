import { Effect } from '../../engine/world.js';
import { ledger } from './ledger.js';
import { standIn } from './stand-in.js';

/** The language leaves the last digit of these to the implementation. */
const UNARY = [
  ...['acos', 'acosh', 'asin', 'asinh', 'atan', 'atanh', 'cbrt', 'cos', 'cosh', 'exp', 'expm1'],
  ...['log', 'log10', 'log1p', 'log2', 'sin', 'sinh', 'tan', 'tanh'],
] as const;
const { isFinite: isFiniteNumber, isSafeInteger } = Number;

export function installMath(): void {
  for (const name of UNARY) {
    const real = Math[name];
    standIn(Math, name, (x: number) => noted(real(x)));
  }
  const { atan2, hypot, pow } = Math;
  standIn(Math, 'atan2', (y: number, x: number) => noted(atan2(y, x)));
  standIn(Math, 'pow', (base: number, exponent: number) => noted(pow(base, exponent)));
  standIn(Math, 'hypot', (...sides: number[]) => noted(hypot(...sides)));
}

/** `Math.pow(2, 10)` and `Math.log(0)` are the same everywhere. */
function noted(result: number): number {
  if (!isSafeInteger(result) && isFiniteNumber(result)) ledger.effects |= Effect.inexact;
  return result;
}
