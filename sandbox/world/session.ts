import { decode, encode } from '../../engine/model/codec.js';
import type { World } from '../../engine/world.js';
import type { Care, Failure, Line } from '../protocol.js';
import type { Host } from './host.js';
import { ledger } from './ledger.js';
import { createWorld } from './world.js';

export type CreateWorker = (world: World) => Record<string, (input: unknown) => unknown>;

/** The worker and its world, seen from outside the realm. Only text and booleans go in and out. */
export interface Session {
  start(createWorker: CreateWorker): void;
  hasLoaded(): boolean;
  /** Runs a task on its encoded input, and returns the line that ends the call. */
  run(task: string, input: string, care: Care): Line;
  /** Tidies up after `run` was cut off, and returns the line that ends the call. */
  recover(): Line;
}

const { stringify } = JSON;

/** The entry of the world bundle. */
export function openSession(host: Host, plan: string): Session {
  const control = createWorld(host, JSON.parse(plan));
  let tasks: ReturnType<CreateWorker>;

  /** The parent kills us on this line, so the sequence that it blames is the one that has just run. */
  function inspect(): void {
    control.restoreBuiltIns();
    if (!control.ruined) return;
    control.onBegin = control.onEnd = undefined;
    host.send(failure('damaged', false, control.ruined));
  }

  function failure(cause: Failure['cause'], sound: boolean, damaged: readonly string[]): Line {
    const during = ledger.sequence && encode(ledger.sequence);
    const detail = damaged.length > 0 ? `The code under test changed ${damaged.join(', ')}.` : undefined;
    return `failure ${stringify({ cause, sound, during, detail } satisfies Failure)}`;
  }

  function interrupt(cause: Failure['cause'], sound: boolean, damaged: readonly string[]): Line {
    const goesOn = sound && !ledger.loading && !control.ruined;
    const line = failure(cause, goesOn, damaged);
    if (goesOn) control.abandon();
    return line;
  }

  return {
    start(createWorker) {
      tasks = createWorker(control.world);
    },
    hasLoaded: () => control.hasLoaded,
    run(task, input, care) {
      control.onBegin = care === 'none' ? undefined : (sequence) => host.send(`begin ${encode(sequence)}`);
      control.onEnd = care === 'inspect' ? inspect : undefined;
      try {
        const result = tasks[task]!(decode(input));
        // The subject may have left something that `encode` or the channel would trip over.
        control.restoreBuiltIns();
        return control.ruined ? failure('damaged', false, control.ruined) : `value ${encode(result)}`;
      } catch (error) {
        const damaged = control.restoreBuiltIns();
        if (damaged.length > 0) return interrupt('damaged', true, control.world.repair());
        // Looking at a result has run a getter or a trap of the subject's, which threw. That is no fault of ours.
        const { probes } = control.world;
        if (probes.exhausted || probes.isDeliberate(error)) return interrupt('crash', false, []);
        control.abandon();
        return `fault ${stringify(String((error as Error | undefined)?.stack ?? error))}`;
      }
    },
    // Outside a sequence it was the worker that was cut off, perhaps halfway through a change to its own state.
    recover: () => interrupt('timeout', ledger.sequence !== undefined, control.world.repair()),
  };
}
