import { appendFileSync, existsSync, readFileSync } from 'node:fs';

/** What every process and thread of one contained run is held to. */
export interface Policy {
  readonly writable: readonly string[];
  readonly allowServices: boolean;
  /** Loads the containment. Children get it, and `env`, whatever environment they are started with. */
  readonly nodeOptions: string;
  readonly env: Readonly<Record<string, string>>;
  /** The files in which the run's processes list their `Refusal`s, and the ports and pipes that they listen on. */
  readonly refusalLog: string;
  readonly serverLog: string;
}

export interface Refusal {
  readonly kind: 'write' | 'connect' | 'listen' | 'process' | 'exit';
  readonly what: string;
}

// Taken now, because a suite may mock them.
const [append, exists, read] = [appendFileSync, existsSync, readFileSync];
const { parse, stringify } = JSON;

export function appendToLog(log: string, entry: unknown): void {
  append(log, `${stringify(entry)}\n`);
}

/** Each entry once. A last line that is still being written is left out. */
export function readLog<Entry>(log: string): Entry[] {
  const lines = exists(log) ? read(log, 'utf8').split('\n').slice(0, -1) : [];
  return [...new Set(lines)].map((line) => parse(line));
}
