import { type ChildProcess, spawn, spawnSync } from 'node:child_process';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import { ANSWERS } from './answers.js';

const MOST_OUTPUT = 64 * 2 ** 20;

export interface Launch {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  readonly limitMs: number;
  /** Hears the lines that the process writes to descriptor 3. Each starts the time limit anew. */
  readonly onAnswer?: (line: string) => void;
  readonly signal?: AbortSignal | undefined;
}

export interface Ended {
  readonly succeeded: boolean;
  readonly timedOut: boolean;
  readonly stdout: string;
  readonly stderr: string;
  readonly ms: number;
}

const living = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of living) killTree(child);
});

/** Runs Node with `args` to its end or its limit, and leaves nothing running that it started. */
export function launchNode(args: readonly string[], { cwd, env, limitMs, onAnswer, signal }: Launch): Promise<Ended> {
  signal?.throwIfAborted();
  const startedAt = performance.now();
  const child = spawn(process.execPath, args, {
    cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe', ...(onAnswer ? (['pipe'] as const) : [])],
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  living.add(child);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name]!.setEncoding('utf8').on('data', (text: string) => {
      if (output[name].length < MOST_OUTPUT) output[name] += text;
    });
  }
  let timedOut = false;
  const stop = () => {
    killTree(child);
    // A process that has left the group may still hold the pipes.
    for (const pipe of child.stdio) pipe?.destroy();
  };
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, limitMs);
  signal?.addEventListener('abort', stop);
  if (onAnswer) {
    createInterface(child.stdio[ANSWERS] as Readable).on('line', (line) => {
      timer.refresh();
      onAnswer(line);
    });
  }
  return new Promise((resolve, reject) => {
    child.on('error', reject);
    child.on('exit', () => killTree(child));
    child.on('close', (status) => {
      clearTimeout(timer);
      signal?.removeEventListener('abort', stop);
      living.delete(child);
      if (signal?.aborted) reject(signal.reason);
      else resolve({ ...output, succeeded: status === 0 && !timedOut, timedOut, ms: performance.now() - startedAt });
    });
  });
}

function killTree({ pid, exitCode }: ChildProcess): void {
  if (pid === undefined) return;
  try {
    if (process.platform !== 'win32') process.kill(-pid, 'SIGKILL');
    else if (exitCode === null) spawnSync('taskkill', ['/pid', String(pid), '/t', '/f'], { windowsHide: true });
  } catch {
    // They have all ended by themselves.
  }
}
