import { listExports } from '../catalog/exported.js';
import { type Holder, holderAt, isObject } from '../execute/exports.js';
import { LONG_ALLOWANCE, type SequenceRunner } from '../execute/sequence-runner.js';
import { settle, UNSETTLED } from '../execute/waiting.js';
import type { ExportPath, Place } from '../model/operation.js';
import type { Sequence } from '../model/sequence.js';
import { Effect, type OutwardCall } from '../world.js';

/** A client that waits this long and then gives up was waiting for a connection. */
export const PATIENCE_MS = 1000;
const MOST_SUSPECTS = 16;

/** Finds the last step from the package's own code into someone else's before a run was refused or got no answer. */
export class Boundaries {
  private holders: Map<unknown, ExportPath> | undefined;

  constructor(private readonly runner: SequenceRunner) {}

  /** Closes the boundary that `sequence` runs into, and says whether there was one. */
  find(sequence: Sequence): boolean {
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
    const guilty = calls.slice(-MOST_SUSPECTS).findLast((call) => this.isNamed(call, calls) && this.leadsOutside(call));
    const first = guilty && chainOf(guilty, calls).find((call) => this.placeOf(call));
    const place = first && this.placeOf(first);
    return place !== undefined && world.outside.close(place, holderAt(instance, place), first!.imported);
  }

  private isNamed(call: OutwardCall, calls: readonly OutwardCall[]): boolean {
    return chainOf(call, calls).some((link) => this.placeOf(link));
  }

  /** Makes the call again by itself. */
  private leadsOutside(call: OutwardCall): boolean {
    const { world } = this.runner;
    const ticks: number[] = [];
    let isUnanswered = false;
    const inspect = () => {
      try {
        settle(world, call.repeat(), ticks);
      } catch (error) {
        isUnanswered = error === UNSETTLED || ticks.some((delay) => delay >= PATIENCE_MS);
      }
    };
    const { effects } = this.runner.run([], LONG_ALLOWANCE, { inspect });
    return (effects & Effect.connects) !== 0 || (isUnanswered && call.mayConnect);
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

/** The calls that led to `last`, each on the result of the one before: `find`, `sort` and `exec`. */
function chainOf(last: OutwardCall, calls: readonly OutwardCall[]): OutwardCall[] {
  const maker = calls
    .slice(0, calls.indexOf(last))
    .find(({ holder, result }) => isObject(result) && result === last.holder && result !== holder);
  return [...(maker ? chainOf(maker, calls) : []), last];
}
