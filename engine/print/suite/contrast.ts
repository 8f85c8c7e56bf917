import { isIdentifierName, printMember } from '../../code/literals.js';
import type { TestCase } from '../../model/test-case.js';
import { isNode, type Value } from '../../model/value.js';
import { describe, settingsOf } from './phrases.js';

const MOST_DETAILS = 60;
const LONGEST_PATH = 20;

/** The arguments of a statement, each under its parameter's name unless that is a minifier's. */
function namedArguments({ sequence, steps }: TestCase, at: number): [name: string, Value][] {
  return sequence[at]!.args.map((arg, position) => {
    const name = steps[at]?.parameters[position] ?? '';
    return [name.length > 1 && isIdentifierName(name) ? name : '', arg];
  });
}

/** What the call under test is given, and the settings that its receiver was made with: `action.type is 'added'`. */
function detailsOf(test: TestCase): string[] {
  const { sequence, focus } = test;
  const { receiver } = sequence[focus]!;
  const isMade = receiver !== undefined && sequence[receiver]!.receiver === undefined;
  const settings = isMade
    ? namedArguments(test, receiver).filter(([, arg]) => isNode(arg) && arg.kind === 'object')
    : [];
  const parts = [...namedArguments(test, focus), ...settings];
  const details = settingsOf(test);
  for (const [path, part] of parts) {
    if (details.length >= MOST_DETAILS) break;
    const source = isNode(part) && part.kind === 'ref' ? sequence[part.index] : undefined;
    const value = source?.operation.kind === 'value' ? source.args[0] : part;
    const members = membersOf(value);
    for (const [access, member] of members) parts.push([(path + access).replace(/^\./, ''), member]);
    if (members.length === 0 && path !== '') details.push(`${shortened(path)} is ${describe(test, value)}`);
  }
  return details;
}

/** `request.headers['accept-charset']` is known by its end. */
const shortened = (path: string): string =>
  path.length > LONGEST_PATH ? (/([A-Za-z][\w-]*)'?\]?$/.exec(path)?.[1] ?? path) : path;

function membersOf(value: Value): [access: string, member: Value][] {
  if (!isNode(value)) return [];
  if (value.kind === 'array') return value.items.map((item, index) => [printMember(index), item]);
  return value.kind === 'object' ? value.entries.map(([key, member]) => [printMember(key), member]) : [];
}

/** A word or a flag was put there on purpose, where a single letter or digit may only fill a place. */
const isTelling = (detail: string): boolean => /\w{3}'?$/.test(detail);

/** For tests whose titles would be alike: the few details of each one's input that tell it from the others. */
export function contrastsOf(tests: readonly TestCase[]): Map<TestCase, string[]> {
  const all = tests.length > 1 ? tests.map(detailsOf) : [];
  const contrastOf = (own: readonly string[]): string[] => {
    const chosen: string[] = [];
    let rivals = all;
    for (;;) {
      const sharing = (detail: string) => rivals.filter((other) => other.includes(detail));
      const [best] = own
        .map((detail) => ({ detail, left: sharing(detail) }))
        .filter(({ left }) => left.length < rivals.length)
        .sort((a, b) => Number(isTelling(b.detail)) - Number(isTelling(a.detail)) || a.left.length - b.left.length);
      if (!best) return chosen;
      chosen.push(best.detail);
      rivals = best.left;
    }
  };
  return new Map(all.map((own, index) => [tests[index]!, contrastOf(own)]));
}
