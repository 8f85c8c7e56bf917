import { type ChildProcess, spawn } from 'node:child_process';
import type { Socket } from 'node:net';
import { FROM_PARENT, TO_PARENT, type Word } from '../protocol.js';
import { type Access, wallFlags } from './wall.js';

const HEAP_MB = 1024;
const STDERR_KEPT = 4000;

/** What a child runs, and what it may touch. */
export interface Launch extends Access {
  readonly main: string;
  /** A core dump, should there be one, lands here. */
  readonly cwd: string;
  readonly env: Record<string, string>;
  readonly flags?: readonly string[];
}

export interface Listener {
  hear(word: Word, payload: string): void;
  /** The process is gone and all its lines have been heard. `stderr` is only the start of it. */
  ended(status: string, stderr: string): void;
}

export interface Connection {
  readonly pid: number | undefined;
  send(message: unknown): void;
  kill(): void;
}

const living = new Set<ChildProcess>();
process.on('exit', () => {
  for (const child of living) child.kill('SIGKILL');
});

/** Starts a child behind the outer wall. Until it is killed, it does not keep this process alive. */
export function spawnChild(launch: Launch, listener: Listener): Connection {
  const { main, cwd, env, flags = [] } = launch;
  const child = spawn(process.execPath, [...wallFlags(launch), `--max-old-space-size=${HEAP_MB}`, ...flags, main], {
    cwd,
    env,
    stdio: ['ignore', 'ignore', 'pipe', 'pipe', 'pipe'],
    windowsHide: true,
  });
  const pipes = [2, FROM_PARENT, TO_PARENT].map((fd) => child.stdio[fd] as Socket);
  const [errors, input, output] = pipes as [Socket, Socket, Socket];
  const handles = [child, ...pipes];
  living.add(child);
  for (const handle of handles) handle.unref();
  // A broken pipe means that the child has died, which `close` reports.
  for (const pipe of pipes) pipe.on('error', () => {});

  let stderr = '';
  errors.setEncoding('utf8').on('data', (text: string) => {
    if (stderr.length < STDERR_KEPT) stderr += text;
  });
  let partial = '';
  output.setEncoding('utf8').on('data', (text: string) => {
    const lines = text.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop()!;
    for (const line of lines) {
      const space = line.indexOf(' ');
      listener.hear(line.slice(0, space) as Word, line.slice(space + 1));
    }
  });
  child.on('error', (error) => {
    stderr += error.message;
  });
  child.on('close', (code, signal) => {
    living.delete(child);
    listener.ended(signal ?? `status ${code}`, stderr);
  });

  return {
    pid: child.pid,
    send: (message) => void input.write(`${JSON.stringify(message)}\n`),
    kill() {
      if (!living.has(child)) return;
      for (const handle of handles) handle.ref();
      child.kill('SIGKILL');
    },
  };
}
