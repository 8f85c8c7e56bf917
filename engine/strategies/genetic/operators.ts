import { Draft, type Typed } from '../../inputs/draft.js';
import { reindexed } from '../../model/reindex.js';
import { appendCall, changeArgument, dropCall, type Edit, insertCall, replaceCall } from '../../search/edits.js';
import type { Search } from '../../search/search.js';

export const CROSSOVER_RATE = 0.75;
/** The chance of one more statement, after each that was inserted. */
const STATEMENT_INSERTION = 0.5;
const MOST_FIRST_CALLS = 5;
/** A test this long gets no more calls. */
const LONGEST_TEST = 40;

/** A few random calls. Undefined if the first could not be given its inputs. */
export function randomTest(search: Search): Typed | undefined {
  const method = search.guidance.pick();
  const draft = new Draft();
  if (!method || !search.calls.add(draft, method)) return undefined;
  let test: Typed = { sequence: draft.statements, types: draft.types };
  for (let more = search.random.below(MOST_FIRST_CALLS); more > 0; more--) test = appendCall(search, test);
  return test;
}

const change: Edit = (search, base) => (search.random.chance(0.8) ? changeArgument : replaceCall)(search, base);

const insert: Edit = (search, base) => {
  const { random } = search;
  let test = base;
  for (let chance = 1; test.sequence.length < LONGEST_TEST && random.chance(chance); chance *= STATEMENT_INSERTION) {
    test = (random.chance(1 / test.sequence.length) ? appendCall : insertCall)(search, test);
  }
  return test;
};

/** Deletes, changes and inserts statements, each with a chance of a third. It tries again if none of them applied. */
export const mutate: Edit = (search, base) => {
  let test = base;
  for (let tries = 0; test === base && tries < 8; tries++) {
    for (const edit of [dropCall, change, insert]) if (search.random.chance(1 / 3)) test = edit(search, test);
  }
  return test;
};

/**
 * Single-point crossover: the first `share` of `head`, then what follows that share of `tail`. An object that the
 * second part has lost is replaced by one of its type, or else the statements that made it come along.
 */
export function crossover({ random }: Pick<Search, 'random'>, head: Typed, tail: Typed, share: number): Typed {
  // A statement that threw has no type, and nothing after it would run.
  const draft = new Draft(head, Math.min(head.types.length, Math.ceil(share * head.sequence.length), LONGEST_TEST));
  const cut = Math.floor(share * tail.sequence.length);
  const places = new Map<number, number>();
  const placeOf = (index: number): number => {
    if (!places.has(index)) {
      const type = tail.types[index];
      const standIn = index < cut && type ? draft.find(random, (other) => other === type) : -1;
      places.set(index, standIn >= 0 ? standIn : draft.push(reindexed(tail.sequence[index]!, placeOf), type));
    }
    return places.get(index)!;
  };
  for (let index = cut; index < tail.sequence.length && draft.statements.length < LONGEST_TEST; index++) placeOf(index);
  return { sequence: draft.statements, types: draft.types };
}
