import { type Entry, isNode, type Value } from '../model/value.js';
import type { Random } from '../random.js';
import { valuesNamed } from '../slots/natural-values.js';

/** How validators name a field that is missing or wrong, and one that is too many. */
const WANTED =
  /(\w+)\\?["']? (?:is|must|should|can't)\b(?! not (?:allowed(?! to)|exist))|"(?:path|param|field|property)":\[?"(\w+)"|property '(\w+)'/g;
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
  const valueFor = (name: string) => {
    const suggested = valuesNamed(name);
    return random.pick<Value>(suggested.length > 0 ? suggested : [`the ${name}`, `the ${name}`, 3, true]);
  };
  const corrected = (given: Value, added: readonly string[]): Value => {
    const entries = isNode(given) && given.kind === 'object' ? given.entries : [];
    const kept = entries.filter(([key]) => ![...added, ...unwanted].includes(key as string));
    return { kind: 'object', entries: [...kept, ...added.map((name): Entry => [name, valueFor(name)])] };
  };
  return (wanted.length + unwanted.length > 0 ? parts : []).map((part) =>
    args.map((arg, at) => (parts.includes(at) ? corrected(arg, at === part ? wanted : []) : arg)),
  );
}

function namesIn(complaint: string, pattern: RegExp): string[] {
  const names = [...complaint.matchAll(pattern)].map((match) => match.slice(1).find(Boolean)!);
  return [...new Set(names.map((name) => name[0]!.toLowerCase() + name.slice(1)))].slice(0, MOST_FIELDS);
}
