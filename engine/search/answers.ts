import { oppositesOf, variantsOf } from '../doubles/vary.js';
import type { Typed } from '../inputs/draft.js';
import type { LiveSite } from '../inputs/sites.js';
import { anyString } from '../inputs/strings.js';
import { holdsDouble, memberName } from '../model/double.js';
import { focusOf, withInputs } from '../model/reindex.js';
import type { Sequence } from '../model/sequence.js';
import { UNKNOWN } from '../model/type.js';
import { childrenOf, isNode, type Value, walk } from '../model/value.js';
import { Slot } from '../slots/slot.js';
import type { Search } from './search.js';

/** Makers of the forms of `sequence` in which one double answers otherwise. */
export function otherAnswers(search: Search, sequence: Sequence): (() => Sequence)[] {
  const { random, lexicon } = search;
  const like = (value: string | number): Value => {
    const passed: Value[] = [];
    for (const { args } of sequence.filter(({ operation }) => operation.kind !== 'double'))
      for (const arg of args) walk(arg, (part) => typeof part === typeof value && passed.push(part));
    if (passed.length > 0 && random.chance(0.5)) return random.pick(passed);
    if (typeof value === 'number') return lexicon.number() ?? 0;
    return (
      (random.chance(0.6) ? lexicon.string() : undefined) ?? anyString(search.calls.values, slotOf(search, 'text'))
    );
  };
  return sequence.flatMap((statement, at) =>
    statement.args.flatMap((arg, position) =>
      (holdsDouble(arg) ? variantsOf(arg, { random, like }) : []).map(
        (make) => () =>
          sequence.with(at, withInputs(statement, statement.receiver, statement.args.with(position, make()))),
      ),
    ),
  );
}

/** Tries `sequence` with all that the code asks of its doubles, and then with up to `most` other answers. */
export function tryAnswers(search: Search, sequence: Sequence, most: number): void {
  const whole = search.doubles.grow(sequence);
  if (whole !== sequence) search.pursue(whole, 'answers');
  const opposites = whole.flatMap((statement, at) =>
    statement.args.flatMap((arg, position) =>
      (holdsDouble(arg) ? oppositesOf(arg) : []).map((other) =>
        whole.with(at, withInputs(statement, statement.receiver, statement.args.with(position, other))),
      ),
    ),
  );
  // The earlier doubles have had their turn in the sequences that led here.
  const first = opposites.slice(-Math.ceil(most / 2)).filter((other) => search.doubles.isUntried(other));
  for (const other of first) search.pursue(other, 'answers');
  for (const make of search.random.shuffled(otherAnswers(search, whole)).slice(0, most - first.length))
    search.pursue(make(), 'answers');
}

/** The primitives in the answers of imported doubles, for hints to lead to others. */
export function answerSites(search: Search, { sequence }: Typed): LiveSite[] {
  const method = search.catalog.pool.get(sequence[focusOf(sequence)]!.operation.id);
  const sites: LiveSite[] = [];
  sequence.forEach(({ operation, args }, statement) => {
    if (operation.kind !== 'double' || !method) return;
    const slot = slotOf(search, memberName(operation.place));
    const visit = (value: Value, path: number[]): void => {
      if (!isNode(value)) sites.push({ site: { statement, path, value, slot, method }, live: value });
      for (const [index, child] of childrenOf(value).entries()) visit(child, [...path, index]);
    };
    visit(args[0], [0]);
  });
  return sites;
}

const slotOf = ({ catalog }: Search, name: string): Slot => new Slot(catalog.pool.context, name, UNKNOWN, UNKNOWN);
