import type { Operation } from './operation.js';
import type { Sequence } from './sequence.js';

/** What the code has printed, without colours, and the status that it has set or exited with. */
export interface Output {
  stdout: string;
  stderr: string;
  exitCode: number | undefined;
}

/** A run of a script, which lasts until the sequence ends. */
export interface ScriptRun {
  readonly output: Output;
  /** What it threw or rejected with before any exit, with nothing to catch it. */
  readonly errors: unknown[];
  /** Whether its top level has run to the end. */
  isLoaded: boolean;
  hasExited: boolean;
}

export const OUTPUT: Operation = { kind: 'output', id: '(output)', owner: '' };

/** The `code` of the error by which `process.exit` stops the code that calls it. */
export const EXIT = 'ERR_PROCESS_EXIT';

export const capturesOutput = (sequence: Sequence): boolean =>
  sequence.some(({ operation }) => operation.kind === 'output' || operation.kind === 'command');
