import { EXIT, type Output, type ScriptRun } from '../../engine/model/output.js';
import type { Sequence } from '../../engine/model/sequence.js';
import { EPOCH } from '../../engine/model/test-case.js';
import { Effect, type World } from '../../engine/world.js';
import type { Traffic } from '../web/web.js';

/** All that the running sequence has done to the world. There is one world in a realm. */
export const ledger = {
  sequence: undefined as Sequence | undefined,
  loading: false,
  effects: 0,
  /** The first call that the sandbox has refused. */
  refusal: undefined as string | undefined,
  now: EPOCH,
  /** How often `Math.random` has been called. */
  draws: 0,
  /** The length of the modules that it has evaluated. */
  evaluated: 0,
  uncaught: [] as World['uncaught'][number][],
  variablesRead: new Set<string>(),
  output: undefined as Output | undefined,
  hasExited: false,
  script: undefined as ScriptRun | undefined,
  traffic: { errors: [], keys: [], servers: [] } as Traffic,
  cleanups: [] as (() => void)[],
};

const UNCAUGHT_KEPT = 100;
const { apply } = Reflect;

export function mark(effect: number, refusal?: string): void {
  ledger.refusal ??= refusal;
  ledger.effects |= effect;
}

export function noteVariable(name: string): void {
  if (ledger.sequence !== undefined) ledger.variablesRead.add(name);
}

export function report(error: unknown, rejection: boolean): void {
  const { uncaught, script, hasExited } = ledger;
  if (script) {
    if (!hasExited) script.errors.push(error);
    // An exit from a callback is no fault, but nothing in a test could catch it.
  } else if (hasExited && Object(error).code === EXIT) mark(Effect.denied);
  else if (uncaught.length < UNCAUGHT_KEPT) uncaught[uncaught.length] = { error, rejection };
}

/** Calls back as the event loop would: nothing is there to catch what is thrown. */
export function callBack(callback: (...args: never[]) => unknown, receiver: unknown, args: readonly unknown[]): void {
  try {
    apply(callback, receiver, args);
  } catch (error) {
    report(error, false);
  }
}

export function atEnd(cleanup: () => void): void {
  ledger.cleanups[ledger.cleanups.length] = cleanup;
}

/** Latest first, as each undoes a change. */
export function cleanUp(): void {
  const { cleanups } = ledger;
  ledger.cleanups = [];
  for (let i = cleanups.length - 1; i >= 0; i--) cleanups[i]!();
}

export function unobserved<T>(work: () => T): T {
  const { effects, draws } = ledger;
  try {
    return work();
  } finally {
    ledger.effects = effects;
    ledger.draws = draws;
  }
}
