import type { Calls } from '../code/exports.js';
import type { HelperRecipe } from '../dialects/helper.js';

/** Something outside its arguments that a call can depend on or change, and all that fossick knows of it. */
export interface EffectModule {
  /** The bits that are set in `World.effects` once a sequence has used it. */
  readonly bits: number;
  /** Puts stand-ins into the subject's realm, before the subject loads. */
  capture(realm: Capture): void;
  /** The functions that a test file defines in order to pin it down. */
  readonly helpers: Readonly<Record<string, HelperRecipe>>;
  /** The names of those that this test calls first. `isUsed` says whether its calls have used this effect. */
  pins(test: Calls, isUsed: boolean): string[];
}

/** What the sandbox lends to an effect. */
export interface Capture {
  /** What the running sequence has done. `now` is its virtual time, and `draws` counts its random numbers. */
  readonly ledger: { effects: number; draws: number; readonly now: number };
  /** The object that the subject gets as `console`. */
  readonly console: object;
  /** Prints a line of `args`, as the console would write them. */
  print(stream: 'stdout' | 'stderr', args: unknown[]): void;
  /** Replaces a built-in function, under its name and length. */
  standIn(holder: object, key: string, replacement: (...args: never[]) => unknown): void;
}
