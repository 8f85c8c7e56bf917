import path from 'node:path';
import type { RunOptions } from '../../config/options.js';
import { InputError } from '../../input-error.js';

export interface StateOptions {
  /** The folder that keeps what has been found from one run to the next. By default, `.fossick`. */
  readonly state?: string;
}

export interface NightlyOptions extends RunOptions, StateOptions {
  /** `'2/8'`: the second of eight runs that start from the same state, and each search elsewhere. */
  readonly shard?: string;
  /** The URL of a Redis server, through which slices of the search go to workers. */
  readonly queue?: string;
  /** With `queue`: leave all the searching to the workers. */
  readonly coordinateOnly?: boolean;
}

export function stateFolderOf(cwd: string, state: unknown = '.fossick'): string {
  if (typeof state === 'string' && state !== '' && !state.includes('\0')) return path.resolve(cwd, state);
  throw new InputError(`--state cannot be ${JSON.stringify(state)}.`, 'Give the path of a folder.');
}

/** The shard's number. A run that is not sharded is the first of one. */
export function shardOf(shard: unknown = '1/1'): number {
  const [, index, count] = /^(\d{1,6})\/(\d{1,6})$/.exec(String(shard)) ?? [];
  if (Number(index) >= 1 && Number(index) <= Number(count)) return Number(index);
  throw new InputError(`--shard cannot be ${JSON.stringify(shard)}.`, 'Give I/N, with I from 1 to N, such as 2/8.');
}
