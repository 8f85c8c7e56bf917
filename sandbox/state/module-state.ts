import type { Instance } from '../../engine/world.js';
import type { Scope } from '../probes/scope.js';
import type { Cell } from './cells.js';
import { takeSnapshot } from './snapshot.js';

export type { Scope };

/**
 * Copies the state that `roots` and `scopes` lead to, so that it can be put back instead of loading the modules again.
 * The `foreign` objects are looked after elsewhere, and two keepers would undo each other's work.
 */
export function watchState(
  roots: readonly unknown[],
  scopes: readonly Scope[],
  foreign: ReadonlySet<unknown> = new Set(),
): Pick<Instance, 'restore' | 'size' | 'patterns'> {
  const { cells, patterns } = takeSnapshot(roots, scopes, foreign);
  const stateful = patterns.filter(({ global, sticky }) => global || sticky);
  const positions = stateful.map(({ lastIndex }) => lastIndex);
  const hot: Cell[] = [];
  const cold = new Set(cells);
  return {
    restore(thorough) {
      for (let index = 0; index < stateful.length; index++) {
        if (stateful[index]!.lastIndex !== positions[index]) stateful[index]!.lastIndex = positions[index]!;
      }
      let changed = false;
      for (let index = 0; index < hot.length; index++) changed = hot[index]!.restore() || changed;
      if (!thorough) return changed;
      for (const cell of cold) {
        if (!cell.restore()) continue;
        cold.delete(cell);
        hot.push(cell);
        changed = true;
      }
      return changed;
    },
    size: cells.reduce((sum, { held }) => sum + 1 + held.length / 4, 0),
    patterns: () => [...patterns],
  };
}
