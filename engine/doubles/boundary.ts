import { listExports } from '../catalog/exported.js';
import { type Holder, holderAt, isObject } from '../execute/exports.js';
import { LONG_ALLOWANCE, type SequenceRunner } from '../execute/sequence-runner.js';
import { isPromise, settle, UNSETTLED } from '../execute/waiting.js';
import type { ExportPath, Place } from '../model/operation.js';
import type { Sequence } from '../model/sequence.js';
import { Effect, type OutwardCall } from '../world.js';

/** A client that waits this long and then gives up was waiting for a connection. */
export const PATIENCE_MS = 1000;
const MOST_SUSPECTS = 16;
/** How a client says that the application has not connected it. */
const NOT_CONNECTED =
  /\bconnection\b.*\b(not (found|established|open)|closed)|\bnot (yet |been )?(connected|initiali[sz]ed)|\bmust be connected|\bclient is closed|\bno metadata for/i;

/** Finds the last step from the package's own code into someone else's before a run was refused or got no answer. */
export class Boundaries {
  private holders: Map<unknown, ExportPath> | undefined;

  constructor(private readonly runner: SequenceRunner) {}

  /**
   * Closes the boundary that `sequence` runs into, and says whether there was one. Unless it `hasStalled` or was
   * refused, only a client that complains of not being connected counts.
   */
  find(sequence: Sequence, hasStalled: boolean): boolean {
    const { world, instance } = this.runner;
    const calls: OutwardCall[] = [];
    world.outside.trace((call) => {
      if (!(world.effects & Effect.connects)) calls.push(call);
    });
    try {
      this.runner.run(sequence, LONG_ALLOWANCE);
    } finally {
      world.outside.trace(undefined);
    }
    const mayFail = ({ mayConnect, hasReturned, result }: OutwardCall) =>
      mayConnect && (!hasReturned || isPromise(result));
    const guilty = (hasStalled ? calls : calls.filter(mayFail))
      .slice(-MOST_SUSPECTS)
      .findLast((call) => this.isNamed(call, calls) && this.leadsOutside(call, hasStalled));
    const first = guilty && chainOf(guilty, calls).find((call) => this.placeOf(call));
    const place = first && this.placeOf(first);
    return place !== undefined && world.outside.close(place, holderAt(instance, place), first!.imported);
  }

  private isNamed(call: OutwardCall, calls: readonly OutwardCall[]): boolean {
    return chainOf(call, calls).some((link) => this.placeOf(link));
  }

  /** Makes the call again by itself. */
  private leadsOutside(call: OutwardCall, hasStalled: boolean): boolean {
    const { world } = this.runner;
    const ticks: number[] = [];
    let [isUnanswered, isUnconnected] = [false, false];
    const inspect = () => {
      try {
        settle(world, call.repeat(), ticks);
      } catch (error) {
        isUnanswered = error === UNSETTLED || ticks.some((delay) => delay >= PATIENCE_MS);
        isUnconnected = error instanceof Error && lacksConnection(error.message, call);
      }
    };
    const { effects } = this.runner.run([], LONG_ALLOWANCE, { inspect });
    if (isUnconnected && call.mayConnect) return true;
    return hasStalled && ((effects & Effect.connects) !== 0 || (isUnanswered && call.mayConnect));
  }

  /** What a test can import is preferred, as it tells one model or client from another. */
  private placeOf({ holder, key, imported }: OutwardCall): Place | undefined {
    this.holders ??= this.listHolders();
    const { holders } = this;
    const of =
      isObject(holder) &&
      key in holder &&
      (holders.get(holder) ?? (!imported && holders.get(Object.getPrototypeOf(holder))));
    return of ? { in: 'export', of, key } : imported;
  }

  private listHolders(): Map<unknown, ExportPath> {
    const { instance, world } = this.runner;
    const holders = new Map<unknown, ExportPath>();
    for (const { of, descriptor } of listExports(instance, world)) {
      const live: unknown = descriptor.value;
      if (!isObject(live)) continue;
      holders.set(live, of);
      if (typeof live === 'function' && isObject((live as Holder).prototype))
        holders.set((live as Holder).prototype, { ...of, path: [...of.path, 'prototype'] });
    }
    return holders;
  }
}

/** A repository that the framework has not set up trips as it passes the call on to a client that it lacks. */
function lacksConnection(message: string, { key, imported }: OutwardCall): boolean {
  return NOT_CONNECTED.test(message) || (imported !== undefined && message.endsWith(`undefined (reading '${key}')`));
}

/** The calls that led to `last`, each on the result of the one before: `find`, `sort` and `exec`. */
function chainOf(last: OutwardCall, calls: readonly OutwardCall[]): OutwardCall[] {
  const maker = calls
    .slice(0, calls.indexOf(last))
    .find(({ holder, result }) => isObject(result) && result === last.holder && result !== holder);
  return [...(maker ? chainOf(maker, calls) : []), last];
}
