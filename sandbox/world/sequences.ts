import { EPOCH } from '../../engine/model/test-case.js';
import { Effect } from '../../engine/world.js';
import { cleanUp, ledger, mark } from './ledger.js';
import { dropTimers, hasWork, isIdle, runImmediate } from './timers.js';

/** In one `drain`. A chain that is longer counts as endless, and what is left of it as pending. */
const MOST_IMMEDIATES = 2000;

/** Objects with no keys of their own, so that `for…in` shows what they inherit. */
const HEIRS: readonly object[] = [{}, [], () => {}, Object(0)];
/** The enumerable properties that loading has added to those prototypes. */
let inherited = 0;

const TRAFFIC: readonly unknown[][] = Object.values(ledger.traffic);
const NativeError = Error;
const { set } = Reflect;
const { keys } = Object;
const STRINGS = String.prototype;
let usualStackDepth: number | undefined;

/** Capturing a stack costs more than most calls do, and the probes know where an error arose. */
export function captureStacks(on: boolean): void {
  if (on === (usualStackDepth === undefined)) return;
  const depth = on ? usualStackDepth : 0;
  usualStackDepth = on ? undefined : NativeError.stackTraceLimit;
  set(NativeError, 'stackTraceLimit', depth);
}

/** Forgets all that happened. */
export function startAfresh(): void {
  if (ledger.cleanups.length > 0) cleanUp();
  if (!isIdle()) dropTimers();
  if (ledger.uncaught.length > 0) ledger.uncaught = [];
  if (ledger.variablesRead.size > 0) ledger.variablesRead.clear();
  for (const list of TRAFFIC) if (list.length > 0) list.length = 0;
  ledger.effects = 0;
  ledger.refusal = undefined;
  ledger.draws = 0;
  ledger.evaluated = 0;
  ledger.now = EPOCH;
}

export function drain(tick: () => void): void {
  tick();
  for (let i = 0; i < MOST_IMMEDIATES && runImmediate(); i++) tick();
}

/** Marks and removes what was left behind. */
export function closeBooks(): void {
  if (countInherited() !== inherited) mark(Effect.pollutes);
  if (!isIdle()) {
    if (hasWork() && !ledger.script?.hasExited) mark(Effect.pending);
    dropTimers();
  }
  if (ledger.cleanups.length > 0) cleanUp();
}

export function acceptInherited(): void {
  inherited = countInherited();
}

function countInherited(): number {
  // V8 takes hundreds of times longer over `for…in` on an heir of `String.prototype`.
  let count = keys(STRINGS).length;
  for (let i = 0; i < HEIRS.length; i++) for (const _ in HEIRS[i]) count++;
  return count;
}
