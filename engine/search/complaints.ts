import type { Execution } from '../execute/execution.js';
import { withValueAt } from '../inputs/sites.js';
import { holdsDouble } from '../model/double.js';
import type { Sequence } from '../model/sequence.js';
import { type Entry, isNode, type Value } from '../model/value.js';
import type { Random } from '../random.js';
import { valuesNamed } from '../slots/natural-values.js';
import type { Search } from './search.js';

/** How validators name a field that is missing or wrong, and one that is too many. */
const WANTED =
  /(\w+)\\?["'`]? (?:is|must|should|can't)\b(?! not (?:allowed(?! to)|exist))|"(?:path|param|field|property)":\[?"(\w+)"|property '(\w+)'/g;
const UNWANTED = /(\w+)\\?["']? (?:is not allowed(?! to)|should not exist)/g;
const MOST_FIELDS = 12;

/** The arguments of a request as `complaint` asks for them, with the wanted fields in each of `parts` in turn. */
export function correctedArguments(
  args: readonly Value[],
  parts: readonly number[],
  complaint: string,
  random: Random,
): Value[][] {
  const [wanted, unwanted] = [namesIn(complaint, WANTED), namesIn(complaint, UNWANTED)];
  const corrected = (given: Value, added: readonly string[]) => withFields(given, added, unwanted, random);
  return (wanted.length + unwanted.length > 0 ? parts : []).map((part) =>
    args.map((arg, at) => (parts.includes(at) ? corrected(arg, at === part ? wanted : []) : arg)),
  );
}

/** The call that another package's validator has just refused, with the fields that it names in each object in turn. */
export function correctedCalls({ sequence, at, ended, error }: Execution, { world, random }: Search): Sequence[] {
  const isForeign = ended === 'threw' && error instanceof Error && !world.probes.isDeliberate(error);
  const wanted = isForeign && /required|missing/.test(error.message) ? namesIn(error.message, WANTED) : [];
  const statement = sequence[at]!;
  return statement.args.flatMap((arg, position) => {
    if (wanted.length === 0 || !isNode(arg) || arg.kind !== 'object' || holdsDouble(arg)) return [];
    const body = arg.entries.findIndex(([key]) => key === 'body');
    const [path, given] = body < 0 ? [[position], arg] : [[position, body], arg.entries[body]![1]];
    return [sequence.with(at, withValueAt(statement, path, withFields(given, wanted, [], random)))];
  });
}

/** `given` with a value for each of `added`, as its name suggests. */
function withFields(given: Value, added: readonly string[], removed: readonly string[], random: Random): Value {
  const valueFor = (name: string) => {
    const suggested = valuesNamed(name);
    return random.pick<Value>(suggested.length > 0 ? suggested : [`the ${name}`, `the ${name}`, 3, true]);
  };
  const entries = isNode(given) && given.kind === 'object' ? given.entries : [];
  const kept = entries.filter(([key]) => ![...added, ...removed].includes(key as string));
  return { kind: 'object', entries: [...kept, ...added.map((name): Entry => [name, valueFor(name)])] };
}

function namesIn(complaint: string, pattern: RegExp): string[] {
  const names = [...complaint.matchAll(pattern)].map((match) => match.slice(1).find(Boolean)!);
  return [...new Set(names.map((name) => name[0]!.toLowerCase() + name.slice(1)))].slice(0, MOST_FIELDS);
}
