import type { State } from '../../stored/state/state.js';
import type { Store } from '../../stored/state/store.js';

const SAVE_EVERY_MS = 5000;

export interface Autosave {
  /** Aborts when a save has failed: searching on would only find what cannot be kept. */
  readonly signal: AbortSignal;
  /** Saves as soon as the batch that is being taken in is done. */
  soon(): void;
  /** Saves once more, and throws what any save has met. */
  finish(): void;
}

export function autosave(store: Store, snapshot: () => State): Autosave {
  const failure = new AbortController();
  const now = () => {
    try {
      if (!failure.signal.aborted) store.save(snapshot());
    } catch (error) {
      failure.abort(error);
    }
  };
  let pending: NodeJS.Immediate | undefined;
  const timer = setInterval(now, SAVE_EVERY_MS).unref();
  return {
    signal: failure.signal,
    soon() {
      clearImmediate(pending);
      pending = setImmediate(now);
    },
    finish() {
      clearInterval(timer);
      clearImmediate(pending);
      now();
      failure.signal.throwIfAborted();
    },
  };
}
