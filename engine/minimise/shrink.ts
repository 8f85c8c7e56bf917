import { suggestedValues } from '../inputs/variable-values.js';
import { hashOf } from '../model/hash.js';
import { traitsOf } from '../model/operation.js';
import { inlined, isOnlyPassed, referencesOf, withInputs, without } from '../model/reindex.js';
import type { Sequence } from '../model/sequence.js';
import { simplerValues } from './simpler-values.js';

/** A pass proposes changes to the statement at one index. */
export type Pass = (sequence: Sequence, at: number) => Iterable<Sequence>;

const dropStatement: Pass = function* (sequence, at) {
  if (sequence.length === 1) return;
  const alone = without(sequence, at);
  if (at === sequence.length - 1 || alone.length === sequence.length - 1) yield alone;
  else {
    // What used its result may do as well with one of its inputs, or with an earlier result of the same operation.
    const twin = sequence.findIndex(({ operation }) => operation.id === sequence[at]!.operation.id);
    for (const standIn of new Set([...referencesOf(sequence[at]!), ...(twin < at ? [twin] : [])]))
      yield without(sequence, at, standIn);
  }
};

/** What takes an object often takes what it is made from: `compare(new Version('1.0'))` may be `compare('1.0')`. */
const unwrap: Pass = function* (sequence, at) {
  const { args } = sequence[at]!;
  if (args.length > 0 && isOnlyPassed(sequence, at)) yield inlined(sequence, at, args[0]);
};

const dropArguments: Pass = function* (sequence, at) {
  const statement = sequence[at]!;
  const { repeat, held, ...plain } = statement;
  if (repeat !== undefined || held) yield sequence.with(at, plain);
  if (repeat !== undefined) {
    for (const fewer of new Set([3, repeat >> 1, repeat - 1]))
      if (fewer > 1 && fewer < repeat) yield sequence.with(at, { ...statement, repeat: fewer });
  }
  if (!traitsOf(statement.operation).takesAnyArguments) return;
  for (let i = statement.args.length - 1; i >= 0; i--) {
    yield sequence.with(at, withInputs(statement, statement.receiver, statement.args.toSpliced(i, 1)));
  }
};

const simplifyValues: Pass = function* (sequence, at) {
  const statement = sequence[at]!;
  if (statement.operation.kind === 'environment') {
    for (const value of suggestedValues(statement.operation.name))
      if (value !== statement.args[0]) yield sequence.with(at, { ...statement, args: [value] });
  }
  for (const [i, arg] of statement.args.entries()) {
    for (const value of simplerValues(arg))
      yield sequence.with(at, withInputs(statement, statement.receiver, statement.args.with(i, value)));
  }
};

/**
 * Makes `start` simpler by many small passes, within `tries` proposals. `accept` says whether a proposal is
 * simpler than the last accepted one and still does what is wanted of it. `preferred` go before values are cut down.
 */
export function shrink(
  start: Sequence,
  accept: (proposal: Sequence) => boolean,
  tries: number,
  preferred: readonly Pass[] = [],
): Sequence {
  const passes = [dropStatement, unwrap, dropArguments, preferred, simplifyValues, dropStatement].flat();
  let current = start;
  let left = tries;
  const refusals = new Set<number>();
  for (let before: Sequence | undefined; before !== current && left > 0; ) {
    before = current;
    for (const pass of passes) {
      for (let at = current.length - 1; at >= 0 && left > 0; at = Math.min(at, current.length) - 1) {
        // After a success, the pass goes on from about where it was, so that the refusals are not repeated.
        for (let refused = 0, improved = true; improved && at < current.length; ) {
          improved = false;
          let index = 0;
          for (const proposal of pass(current, at)) {
            if (index++ < refused) continue;
            const hash = hashOf(proposal);
            if (proposal.length === 0 || refusals.has(hash)) continue;
            if (left-- <= 0) break;
            if (!accept(proposal)) {
              refusals.add(hash);
              continue;
            }
            refused = index - 1;
            improved = proposal.length === current.length;
            current = proposal;
            break;
          }
        }
      }
    }
  }
  return current;
}
