import type { Execution } from '../../execute/execution.js';
import { type Site, sitesOf, withSiteSet } from '../../inputs/sites.js';
import type { Sequence } from '../../model/sequence.js';
import { type Entry, isNode, type Value } from '../../model/value.js';
import { messageOf } from '../../search/obstacles.js';
import { kindOfValue, namesOptions } from '../../slots/kinds.js';
import type { Slot } from '../../slots/slot.js';
import { callOf, type OracleContext } from '../context.js';
import { isTrivial } from '../data.js';
import { isNamedParser } from '../names.js';

const MOST_TRIES = 200;
const EMPTY: Value = { kind: 'object', entries: [] };
const FILLERS: readonly Value[] = ['a', EMPTY];

/**
 * Whether calls that differ from `sequence` in one value, of the same kind, get through the statement at which it trips.
 * If none does, the fault is the caller's: an argument or a field is missing, or the object was never set up.
 */
export function hasSoundNeighbour(sequence: Sequence, context: OracleContext): boolean {
  const { world, catalog } = context.search;
  const failed = context.run(sequence);
  const place = world.probes.last;
  if (failed?.ended !== 'threw') return false;
  const needed = world.probes.counts[place]!;
  let tries = 0;
  const runs = (calls: Sequence) => ++tries <= MOST_TRIES && context.extend(calls) !== undefined;
  // One that gets through by arithmetic on `undefined` is as senseless as the call that failed.
  const passes = (calls: Sequence) =>
    runs(calls) && world.probes.counts[place]! >= Math.min(needed, 2) && world.probes.coercions === 0;

  if (/of undefined/.test(messageOf(failed.error)) && completionsOf(failed, context).some(passes)) return false;
  for (const site of sitesOf(sequence, catalog.pool).toReversed()) {
    const withValue = (value: Value) => withSiteSet(sequence, site, value);
    if (site.value !== null && site.value !== undefined) {
      const isUnfilled = site.statement < failed.at && isNode(site.value) && isTrivial(site.value);
      if (!isUnfilled && nearValues(site).some((value) => passes(withValue(value)))) return true;
    } else if (site.slot.declared) {
      if ([EMPTY, 'a', 1].some((value) => passes(withValue(value)))) return true;
    } else if (passes(withValue(EMPTY))) {
      // The code turns other values away, and has forgotten that `typeof null` is 'object'.
      const hits = world.probes.counts[place]!;
      if (runs(withValue(1)) && world.probes.counts[place]! < hits) return true;
    }
  }
  return withOneItem(failed, context).some(passes);
}

/** The failing call with one more argument or field, where nothing says that it may be left out. */
function completionsOf(failed: Execution, context: OracleContext): Sequence[] {
  const { sequence, at } = failed;
  const statement = sequence[at]!;
  const { args } = statement;
  const slots = context.methodAt(failed, at)?.signature.slots ?? [];
  const isOpen = (slot: Slot | undefined): slot is Slot => !!slot && !slot.declared && !namesOptions(slot.name);
  const completed = FILLERS.flatMap((filler) => [
    ...(isOpen(slots[args.length]) ? [[...args, filler]] : []),
    ...args.flatMap((arg, i) => {
      const slot = slots[i];
      if (!isOpen(slot) || !isNode(arg) || arg.kind !== 'object') return [];
      const names = slot.choiceFor(arg, 'object')?.fields.map(({ name }) => name) ?? [];
      const lacking = names.filter((name) => !arg.entries.some(([key]) => key === name));
      return lacking.map((name) => args.with(i, { ...arg, entries: [...arg.entries, [name, filler]] }));
    }),
  ]);
  return completed.map((fuller) => sequence.with(at, { ...statement, args: fuller }));
}

function nearValues({ value, slot, method }: Site): Value[] {
  if (typeof value === 'number') return [value + 1, value - 1, Math.round(value), -value, 0, 1, 2, 10];
  if (typeof value === 'string') {
    const shorter = [...value].slice(0, 12).map((_, i) => [...value].toSpliced(i, 1).join(''));
    // Any text is a parser's business, so any that it reads will do. For others, a text may be a name that must exist.
    const read = isNamedParser(method) ? [...slot.examples, ...slot.samples] : [];
    const longer = [`${value}a`, `${value}1`, `a${value}`, `1${value}`, value + value];
    return ['a', '1', ...shorter, ...longer, ...read].filter((text) => typeof text === 'string' && text !== '');
  }
  if (!isNode(value)) return [];
  // To leave a part out would excuse any junk, so only an odd key goes, or one of several items.
  if (value.kind === 'object') {
    const entries = value.entries.map(
      ([key, item], i): Entry => [typeof key === 'string' && !(key in {}) ? key : `a${i}`, item],
    );
    return [{ kind: 'object', entries }];
  }
  if (value.kind !== 'array') return [];
  const { items } = value;
  const isUniform = items.length > 1 && new Set(items.map(kindOfValue)).size === 1;
  const fewer = isUniform ? items.map((_, i) => items.toSpliced(i, 1)) : [];
  return [[...items, items[0] ?? 1], [...items, items[0] ?? 'a'], ...fewer].map((own) => ({
    kind: 'array',
    items: own,
  }));
}

/** The same calls on a container that is not empty. */
function withOneItem(failed: Execution, context: OracleContext): Sequence[] {
  const { sequence, at } = failed;
  const adders = context.methodAt(failed, at)?.receiver?.methods.filter(({ operation }) => {
    return operation.kind === 'method' && /#(push|add|enqueue|insert)$/.test(operation.id);
  });
  return (adders ?? []).map((adder) => sequence.toSpliced(at, 0, callOf(adder, sequence[at]!.receiver, 1)));
}
