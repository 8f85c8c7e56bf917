import { inspect } from 'node:util';
import type { RunOptions } from '../config/options.js';
import { InputError } from '../input-error.js';
import type { Controls } from '../progress.js';
import { visible } from '../visible.js';
import { abortOnSignals } from './interrupts.js';
import { progressDisplay } from './progress-display.js';
import { terminalOf } from './terminal.js';

/** 0: done. 1: a condition that the user asked for failed. 2: the input or usage is wrong. 3: a fault of ours. */
export type ExitStatus = 0 | 1 | 2 | 3;

/** What every command shares: progress, Ctrl-C, and an end with the right message and status. */
export async function runCommand<Result>(
  flags: Readonly<Record<string, unknown>>,
  work: (options: RunOptions & Controls) => Promise<Result>,
  print: (result: Result) => ExitStatus,
): Promise<void> {
  // A reader that has gone, as after `| head`, is no reason to lose the run.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  const display = progressDisplay(process.stderr);
  const signal = abortOnSignals((message) => display.show({ kind: 'note', message }));
  const fail = (error: unknown) => {
    display.close();
    return exit(explain(error));
  };
  process.once('uncaughtException', fail);

  try {
    const result = await work({ ...flags, startedAt: 0, areFlags: true, signal, onProgress: display.show });
    display.close();
    await exit(print(result));
  } catch (error) {
    await fail(error);
  }
}

function explain(error: unknown): ExitStatus {
  const label = terminalOf(process.stderr).paint.red('error:');
  if (error instanceof InputError) {
    process.stderr.write(`${label} ${visible(error.message)}\n`);
    return 2;
  }
  const apology = 'fossick itself failed. Please report this, with the command and what follows.';
  process.stderr.write(`${label} ${apology}\n${visible(inspect(error))}\n`);
  return 3;
}

/** Ends the process even if the user's config has left a timer or a server open, once all output is out. */
async function exit(status: ExitStatus): Promise<never> {
  await Promise.all([process.stdout, process.stderr].map((stream) => new Promise((done) => stream.write('', done))));
  return process.exit(status);
}
