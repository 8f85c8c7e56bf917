import path from 'node:path';
import { COMPONENTS } from '../../engine/model/components.js';
import { STRATEGIES } from '../../engine/strategies/strategies.js';
import { InputError } from '../input-error.js';
import { FRAMEWORKS } from '../runners/runners.js';
import { FAIL_CONDITIONS, type Options, SANDBOXES } from './options.js';
import type { Settings } from './settings.js';
import { suggest } from './suggest.js';

/** Where some options come from: the command line, a config file or a call of the API. */
export interface Origin {
  /** What their paths are relative to. */
  readonly folder: string;
  /** How a message refers to one of them. */
  name(key: string): string;
}

export type CheckedOptions = Partial<Pick<Settings, keyof Options>>;

type Check<T> = (value: unknown, refuse: (next: string, part?: unknown) => never, folder: string) => T;

const MILLISECONDS = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };
/** A timer set for more than 24 days fires at once. */
const LONGEST_BUDGET = 24 * 24 * MILLISECONDS.h;

const duration: Check<number> = (value, refuse) => {
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h)$/.exec(String(value)) ?? [];
  const ms = typeof value === 'number' ? value : Number(amount) * MILLISECONDS[unit as keyof typeof MILLISECONDS];
  // A bare 20 almost surely means seconds, and no run fits in 20 ms.
  if (!(ms >= 100)) return refuse('Give a time of at least 100ms, with its unit: 500ms, 20s, 5m or 8h.');
  return ms <= LONGEST_BUDGET ? Math.round(ms) : refuse('Give at most 576h.');
};

function wholeNumber(least: number, most: number): Check<number> {
  return (value, refuse) => {
    const number = toNumber(value);
    const fits = Number.isInteger(number) && number >= least && number <= most;
    return fits ? number : refuse(`Give a whole number from ${least} to ${most}.`);
  };
}

const percentage: Check<number> = (value, refuse) => {
  const number = toNumber(typeof value === 'string' ? value.replace(/ ?%$/, '') : value);
  if (number > 0 && number < 1)
    return refuse(`Give a percentage, such as ${Math.round(number * 100)}, not a fraction.`);
  return number >= 0 && number <= 100 ? number : refuse('Give a percentage from 0 to 100.');
};

const text: Check<string> = (value, refuse) =>
  typeof value === 'string' && value !== '' && !value.includes('\0')
    ? value
    : refuse('Give a non-empty string.', value);

const toggle: Check<boolean> = (value, refuse) => (typeof value === 'boolean' ? value : refuse('Give true or false.'));

const folderPath: Check<string> = (value, refuse, folder) => path.resolve(folder, text(value, refuse, folder));

const gitRef: Check<string> = (value, refuse, folder) => {
  const ref = text(value, refuse, folder);
  return ref.startsWith('-') ? refuse('Give a branch, a tag or a commit, such as main or HEAD~1.') : ref;
};

function oneOf<T extends string>(known: readonly T[]): Check<T> {
  return (value, refuse) => known.find((name) => name === value) ?? refuse(suggest(String(value), known), value);
}

function listOf<T>(check: Check<T>): Check<T[]> {
  return (value, refuse, folder) => [value].flat().map((item) => check(item, refuse, folder));
}

function toNumber(value: unknown): number {
  if (typeof value === 'string' && value.trim() !== '') return Number(value);
  return typeof value === 'number' ? value : Number.NaN;
}

const CHECKS: { readonly [Key in keyof Options]-?: Check<Settings[Key]> } = {
  budget: duration,
  maxSequences: wholeNumber(1, 1e12),
  seed: wholeNumber(0, 2 ** 32 - 1),
  jobs: wholeNumber(1, 256),
  only: listOf(text),
  omit: listOf(text),
  strategy: oneOf(STRATEGIES),
  disable: listOf(oneOf(COMPONENTS)),
  sandbox: oneOf(SANDBOXES),
  framework: oneOf(FRAMEWORKS),
  out: folderPath,
  reportDir: folderPath,
  update: toggle,
  standalone: toggle,
  ignoreTests: toggle,
  changed: gitRef,
  doubtful: toggle,
  failOn: listOf(oneOf(FAIL_CONDITIONS)),
  minCoverage: percentage,
};

export const OPTION_KEYS = Object.keys(CHECKS) as (keyof Options)[];

/** The options that are set among `given`, in the form that `Settings` has them. Other keys are passed over. */
export function checkOptions(given: { readonly [Key in keyof Options]?: unknown }, origin: Origin): CheckedOptions {
  const entries = OPTION_KEYS.filter((key) => given[key] !== undefined).map((key) => {
    const refuse = (next: string, part: unknown = given[key]): never => {
      const shown = typeof part === 'string' || typeof part === 'object' ? JSON.stringify(part) : String(part);
      throw new InputError(`${origin.name(key)} cannot be ${shown}.`, next);
    };
    return [key, CHECKS[key](given[key], refuse, origin.folder)];
  });
  return Object.fromEntries(entries);
}

export const flagName = (key: string): string => `--${key.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
