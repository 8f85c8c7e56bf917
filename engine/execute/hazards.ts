import { hashOf } from '../model/hash.js';
import type { Sequence } from '../model/sequence.js';
import { type Value, walk } from '../model/value.js';

const WARY_AFTER = 2;
const BANNED_AFTER = 5;

/** What made the watchdog step in. Each such run costs seconds, so the likes of it are avoided too. */
export class Hazards {
  private readonly hashes = new Set<number>();
  private readonly strikes = new Map<string, number>();

  add(sequence: Sequence): void {
    this.hashes.add(hashOf(sequence));
    const id = sequence.at(-1)?.operation.id ?? '';
    this.strikes.set(id, (this.strikes.get(id) ?? 0) + 1);
  }

  isBanned(id: string): boolean {
    return (this.strikes.get(id) ?? 0) >= BANNED_AFTER;
  }

  forbids(sequence: Sequence): boolean {
    if (this.hashes.size === 0) return false;
    let wary = false;
    for (const { operation } of sequence) {
      if (this.isBanned(operation.id)) return true;
      wary ||= (this.strikes.get(operation.id) ?? 0) >= WARY_AFTER;
    }
    if (wary && sequence.some(({ args }) => args.some(isLarge))) return true;
    return this.hashes.has(hashOf(sequence));
  }
}

function isLarge(value: Value): boolean {
  let large = false;
  walk(value, (part) => {
    large ||= typeof part === 'number' ? Math.abs(part) > 1e4 : typeof part === 'string' && part.length > 18;
  });
  return large;
}
