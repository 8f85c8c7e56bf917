import { readFileSync } from 'node:fs';
import { decode, encode } from '../../engine/model/codec.js';
import type { Build } from '../../engine/model/layout.js';
import type { Sequence } from '../../engine/model/sequence.js';
import type { Care, RealmName, SubjectInfo } from '../protocol.js';
import type { Subject } from '../subject.js';
import { lookAt } from './visible-files.js';
import { cleanEnvironment, type Region } from './wall.js';
import { type Cause, type WatchedChild, watchChild } from './watched-child.js';

/** For how many calls after a death each sequence is sent ahead. */
const CAREFUL_CALLS = 12;
/** Care slows a task down, which must not look like a timeout. */
const SLOWDOWN: Record<Care, number> = { none: 1, announce: 2, inspect: 8 };

export interface JobOptions extends Region {
  readonly subject: Subject;
  readonly build: Build;
  readonly realm: RealmName;
  /** The path of a bundle to use in the engine's place: a script that sets the variable `fossick` to `{ createWorker }`. */
  readonly worker?: string;
  /** From `spareChild`, to begin with. */
  readonly spare?: WatchedChild | undefined;
}

export type Reply<T> =
  | { readonly ok: true; readonly value: T }
  | {
      readonly ok: false;
      readonly cause: Cause;
      /** The next call meets a new worker, which has to be set up again. */
      readonly restarted: boolean;
      readonly during?: Sequence;
      readonly detail?: string;
    };

type Input<Task> = Task extends (...args: infer Args) => unknown ? Args[0] : never;
type Output<Task> = Task extends (...args: never[]) => infer Result ? Result : never;

/** A worker in a supervised child process. */
export interface Job<Tasks> {
  /** Calls run in the order in which they are made. One rejects only for a fault of ours. */
  call<K extends keyof Tasks>(task: K, input: Input<Tasks[K]>, limitMs: number): Promise<Reply<Output<Tasks[K]>>>;
  /** Kills the child. A call under way, and every later one, resolves as `stopped`. */
  stop(): Promise<void>;
}

export function startJob<Tasks>(options: JobOptions): Job<Tasks> {
  let child: WatchedChild | undefined = startChild(options, options.spare);
  let queue: Promise<unknown> = Promise.resolve();
  let stopped = false;
  let care: Care = 'none';
  let carefulCalls = 0;

  async function run<T>(task: string, input: string, limitMs: number): Promise<Reply<T>> {
    if (stopped) return { ok: false, cause: 'stopped', restarted: false };
    child ??= startChild(options);
    if (carefulCalls-- <= 0) care = 'none';
    const outcome = await child.call({ task, input, limitMs: Math.max(1, Math.ceil(limitMs * SLOWDOWN[care])), care });
    if ('value' in outcome) return { ok: true, value: decode<T>(outcome.value) };
    if ('fault' in outcome) throw outcome.fault;

    const { cause, sound, during, detail } = outcome;
    if (!sound) {
      child = undefined;
      care = cause === 'damaged' ? 'inspect' : 'announce';
      // Once the guilty sequence has a name, there is nothing more to look for.
      carefulCalls = during ? 0 : CAREFUL_CALLS;
    }
    return {
      ok: false,
      cause,
      restarted: !sound && !stopped,
      ...(during && { during: decode<Sequence>(during) }),
      ...(detail && { detail }),
    };
  }

  return {
    call<K extends keyof Tasks>(task: K, input: Input<Tasks[K]>, limitMs: number) {
      const encoded = encode(input);
      const reply = queue.then(() => run<Output<Tasks[K]>>(String(task), encoded, limitMs));
      queue = reply.catch(() => {});
      return reply;
    },
    async stop() {
      stopped = true;
      await child?.stop();
    },
  };
}

/** A child for a later job on `subject`, which starts up while this process does other work. */
export function spareChild({ env }: Subject, region: Region = {}): WatchedChild {
  return watchChild(cleanEnvironment(env, region));
}

function startChild(options: JobOptions, child = spareChild(options.subject, options)): WatchedChild {
  const { subject, build, realm, worker } = options;
  child.begin({
    setup() {
      const { root, env, entries, setup, targets } = subject;
      const mutants = build === 'mutation' ? subject.mutants().length : 0;
      const plan: SubjectInfo = { root, entries, setup, doubles: subject.doubles, targets: targets.length, mutants };
      return { realm, root, env, worker: worker && readFileSync(worker, 'utf8'), plan: JSON.stringify(plan) };
    },
    module: (request) => subject.serve(build, request),
    file: (place) => lookAt(subject, place),
  });
  return child;
}
