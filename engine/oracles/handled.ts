import { type Method, slotAt } from '../catalog/method.js';
import { type Kind, kindOfLive } from '../slots/kinds.js';
import type { Slot } from '../slots/slot.js';

const LEAST_TRIES = 4;
const ANY: readonly Kind[] = ['number', 'string', 'boolean', 'array', 'object'];

/** How each parameter has fared with each kind of value. A missing argument counts as undefined. */
export class Handled {
  private readonly tallies = new Map<Slot, Map<Kind, { tries: number; clean: number }>>();

  record({ signature }: Method, inputs: readonly unknown[], clean: boolean): void {
    for (let i = Math.max(inputs.length, signature.slots.length, 1) - 1; i >= 0; i--) {
      const slot = slotAt(signature, i);
      const kind = kindOfLive(inputs[i]);
      if (!this.tallies.has(slot)) this.tallies.set(slot, new Map());
      const kinds = this.tallies.get(slot)!;
      if (!kinds.has(kind)) kinds.set(kind, { tries: 0, clean: 0 });
      const tally = kinds.get(kind)!;
      tally.tries++;
      if (clean) tally.clean++;
    }
  }

  /** The share of calls that went through cleanly, once there have been enough to tell. */
  shareOf(slot: Slot, kind: Kind): number | undefined {
    const tally = this.tallies.get(slot)?.get(kind);
    return tally && tally.tries >= LEAST_TRIES ? tally.clean / tally.tries : undefined;
  }

  /** Whether it takes every usual kind of value in its stride, as the parameters of a deep comparison do. */
  takesAnything(slot: Slot): boolean {
    const shares = ANY.flatMap((kind) => this.shareOf(slot, kind) ?? []);
    return shares.length >= 3 && shares.every((share) => share >= 0.7);
  }
}
