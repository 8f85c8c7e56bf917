import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import path from 'node:path';
import { InputError } from '../input-error.js';
import { checkOptions, flagName, OPTION_KEYS } from './check-options.js';
import { findConfig } from './find-config.js';
import type { RunOptions } from './options.js';
import { withoutOutsideValues } from './outside-values.js';
import { readConfig } from './read-config.js';
import type { Settings } from './settings.js';
import { suggest } from './suggest.js';

const DEFAULTS = {
  // Fixed, so that a second run agrees with the first.
  seed: 1,
  only: [],
  omit: [],
  strategy: 'auto',
  disable: [],
  sandbox: 'auto',
  update: false,
  doubtful: false,
  failOn: [],
  env: {},
  setup: [],
  accept: {},
  samples: {},
  hasFactories: false,
  hasInvariants: false,
} as const satisfies Partial<Settings>;

const PLACES = ['target', 'cwd', 'config'] as const;
const KNOWN_KEYS: readonly string[] = [...OPTION_KEYS, ...PLACES];

/** The settings of a run: the options win over the config, and the config over the defaults. */
export async function resolveSettings({
  startedAt = performance.now(),
  areFlags,
  ...options
}: RunOptions): Promise<Settings> {
  const unknown = Object.keys(options).find((key) => !KNOWN_KEYS.includes(key));
  if (unknown !== undefined) throw new InputError(`There is no option "${unknown}".`, suggest(unknown, KNOWN_KEYS));

  const odd = PLACES.find((key) => options[key] !== undefined && typeof options[key] !== 'string');
  if (odd !== undefined) throw new InputError(`The option "${odd}" is not a string.`, 'Give one path, as a string.');

  const { target = '.' } = options;
  const cwd = path.resolve(options.cwd ?? '.');
  const given = checkOptions(options, { folder: cwd, name: areFlags ? flagName : (key) => `The option "${key}"` });
  const file = options.config === undefined ? findConfig(cwd, target) : path.resolve(cwd, options.config);
  const configured = file === undefined ? {} : await settingsIn(file, path.relative(cwd, file));
  const { budget, ...settings } = { ...DEFAULTS, jobs: availableParallelism(), ...configured, ...given };
  // Whoever asks for a count wants a repeatable run, which the config's clock would undo.
  const byCount = given.maxSequences !== undefined && given.budget === undefined;
  return { ...settings, ...(budget === undefined || byCount ? {} : { budget }), cwd, target, startedAt };
}

async function settingsIn(file: string, shown: string): Promise<Partial<Settings>> {
  const [content, { checkConfig }] = await Promise.all([readConfig(file, shown), import('./check-config.js')]);
  const { env, setup, doubles, accept, samples, factories, invariants, ...options } = checkConfig(content, shown);
  const folder = path.dirname(file);
  const missing = setup.find((module) => !existsSync(path.resolve(folder, module)));
  if (missing !== undefined) {
    throw new InputError(
      `"setup" in ${shown} names ${missing}, which does not exist.`,
      'Give the path of a file, with its extension, relative to the config.',
    );
  }
  return {
    ...checkOptions(options, { folder, name: (key) => `"${key}" in ${shown}` }),
    ...withoutOutsideValues(file, { env, samples }),
    setup: setup.map((module) => path.resolve(folder, module)),
    doubles,
    accept,
    configFile: file,
    hasFactories: Object.keys(factories).length > 0,
    hasInvariants: Object.keys(invariants).length > 0,
  };
}
