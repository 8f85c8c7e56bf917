import { closeSync, existsSync, openSync, readFileSync, writeSync } from 'node:fs';
import type { Attempt } from '../isolation/refusals.js';

/** What every process and thread of one contained run is held to. */
export interface Policy {
  readonly writable: readonly string[];
  readonly allowServices: boolean;
  /** Loads the containment. Children get it, and `env`, whatever environment they are started with. */
  readonly nodeOptions: string;
  readonly env: Readonly<Record<string, string>>;
  /** The files in which the run lists its `Refusal`s, the ports and pipes that it listens on, and its process ids. */
  readonly logs: Readonly<Record<'refusals' | 'servers' | 'processes', string>>;
}

/** The event on `process` that tells the kind of each refusal. */
export const REFUSED = 'fossick:refused';

export type Refusal = Pick<Attempt, 'kind' | 'what'>;

// Taken now, because a suite may mock them.
const [open, write, close, exists, read] = [openSync, writeSync, closeSync, existsSync, readFileSync];
const { parse, stringify } = JSON;

export function appendToLog(log: string, entry: unknown): void {
  // `appendFileSync` would go through functions that the support file refuses while a test runs.
  const file = open(log, 'a');
  write(file, `${stringify(entry)}\n`);
  close(file);
}

/** Each entry once. A last line that is still being written is left out. */
export function readLog<Entry>(log: string): Entry[] {
  const lines = exists(log) ? read(log, 'utf8').split('\n').slice(0, -1) : [];
  return [...new Set(lines)].map((line) => parse(line));
}
