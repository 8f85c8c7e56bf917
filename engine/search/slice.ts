import type { MethodPool } from '../catalog/method-pool.js';
import type { Recipe } from '../inputs/draft.js';
import { referencesOf, reindexed } from '../model/reindex.js';

/** `recipe` without the statements that, by the purity analysis, have no bearing on its object. */
export function sliced(recipe: Recipe, pool: MethodPool): Recipe {
  const { sequence, types, index } = recipe;
  if (sequence.length === 1) return recipe;
  const references = sequence.map(referencesOf);
  const needed = sequence.map((_, i) => i === index);
  const changes = (i: number): boolean => {
    const { operation, receiver } = sequence[i]!;
    const method = pool.get(operation.id);
    if (!method || operation.kind === 'assign') return true;
    if (receiver !== undefined && !method.pure)
      return references[i]!.some((other) => needed[other] || types[other] === types[index]);
    if (method.facts?.effects.writesModule && !method.gives) return true;
    return method.facts?.effects.writesArguments.length !== 0 && references[i]!.some((other) => needed[other]);
  };
  // A statement that is found to matter can make a later one matter, so this runs until nothing changes.
  for (let grew = true; grew; ) {
    grew = false;
    for (let i = sequence.length - 1; i >= 0; i--) {
      if (!needed[i] && changes(i)) needed[i] = true;
      for (const other of needed[i] ? references[i]! : []) {
        grew ||= !needed[other];
        needed[other] = true;
      }
    }
  }
  if (needed.every(Boolean)) return recipe;
  let count = 0;
  const moved = needed.map((isNeeded) => (isNeeded ? count++ : -1));
  return {
    sequence: sequence.flatMap((statement, i) => (needed[i] ? [reindexed(statement, (other) => moved[other]!)] : [])),
    types: types.filter((_, i) => needed[i]),
    index: moved[index]!,
  };
}
