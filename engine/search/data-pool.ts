import type { Method } from '../catalog/method.js';
import type { Recipe } from '../inputs/draft.js';
import type { Random } from '../random.js';
import type { Choice } from '../slots/choice.js';
import { kindOfLive } from '../slots/kinds.js';

const RECIPES_PER_OPERATION = 24;
const MOST_KEYS = 40;
const RIVALS = 4;
/** How often data is offered to a slot that reads some of its fields, and to one that is not known to. */
const OFFER = { fitting: 0.2, other: 0.015 };

interface Source {
  readonly isList: boolean;
  /** Of the data itself, or of a list's elements. */
  readonly keys: Set<string>;
  readonly recipes: Recipe[];
}

/** Recipes for the plain data that operations return, such as tokens or a syntax tree, which others may take in turn. */
export class DataPool {
  private readonly byMethod = new Map<Method, Source>();
  private readonly sources: Source[] = [];

  constructor(private readonly random: Random) {}

  /** `recipe` is called only if `data` is kept. A list of primitives is not: a literal does as well. */
  add(method: Method, data: object, recipe: () => Recipe): void {
    const isList = Array.isArray(data);
    const records = (isList ? [data[0], data[1], data[data.length - 1]] : [data]).filter(
      (item) => kindOfLive(item) === 'object',
    );
    const keys = records.flatMap((record) => Object.keys(record));
    if (keys.length === 0) return;
    let source = this.byMethod.get(method);
    if (!source) {
      source = { isList, keys: new Set(), recipes: [] };
      this.byMethod.set(method, source);
      this.sources.push(source);
    }
    if (source.isList !== isList) return;
    for (const key of keys) if (source.keys.size < MOST_KEYS) source.keys.add(key);
    const { recipes } = source;
    recipes[recipes.length < RECIPES_PER_OPERATION ? recipes.length : this.random.below(recipes.length)] = recipe();
  }

  /** Now and then, a recipe for data that may suit `choice`, an array or an object. */
  offer(choice: Choice): Recipe | undefined {
    const { random, sources } = this;
    if (sources.length === 0) return undefined;
    const roll = random.fraction();
    if (roll >= OFFER.fitting) return undefined;
    const isList = choice.kind === 'array';
    const records = isList ? choice.item(0).choices : [choice];
    let best: Source | undefined;
    let mostShared = roll < OFFER.other ? -1 : 0;
    for (let i = 0; i < RIVALS; i++) {
      const source = random.pick(sources);
      if (source.isList !== isList) continue;
      let shared = 0;
      for (const { fields } of records) for (const { name } of fields) if (source.keys.has(name)) shared++;
      if (shared > mostShared) [best, mostShared] = [source, shared];
    }
    return best && random.pick(best.recipes);
  }
}
