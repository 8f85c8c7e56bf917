import { groupBy } from '../../engine/group-by.js';
import type { Hazard } from '../search/worker-pool.js';
import { findingsOfHazards } from './hazards.js';

const operationOf = ({ sequence }: Hazard) => sequence.at(-1)?.operation.id;
const showsBug = (hazard: Hazard) => findingsOfHazards([hazard]).length > 0;

/**
 * Forgets one hazard of each operation that has several. A few hazards ban an operation, and over hours a busy machine
 * alone would see to that. The one that stays for good is the one that shows a bug, if any does.
 */
export function fade(hazards: Hazard[]): void {
  for (const own of groupBy(hazards, operationOf).values()) {
    if (own.length > 1) hazards.splice(hazards.indexOf(own.find((hazard) => !showsBug(hazard)) ?? own[0]!), 1);
  }
}

/** Those of `met` that show a bug which none of `known` does, one for each operation. */
export function newBugsAmong(met: readonly Hazard[], known: readonly Hazard[] = []): Hazard[] {
  const shown = new Set(known.filter(showsBug).map(operationOf));
  return [...groupBy(met.filter(showsBug), operationOf)].flatMap(([id, [first]]) => (shown.has(id) ? [] : first!));
}
