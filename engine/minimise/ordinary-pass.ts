import { slotAt } from '../catalog/method.js';
import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { Draft } from '../inputs/draft.js';
import { naturalValue } from '../inputs/natural.js';
import { type Site, sitesOf, withValueAt } from '../inputs/sites.js';
import { holdsDouble } from '../model/double.js';
import { traitsOf } from '../model/operation.js';
import { withInputs } from '../model/reindex.js';
import type { Sequence, Statement } from '../model/sequence.js';
import { isNode } from '../model/value.js';
import { asCollaborator } from '../search/collaborators.js';
import type { Search } from '../search/search.js';
import { kindOfValue } from '../slots/kinds.js';
import type { Pass } from './shrink.js';

const TRIES = 3;

/**
 * Proposes what a person would pass, for the arguments that are missing and in the place of odd ones. Cutting down
 * never gets there, as the search often reaches a branch before it has made the rest of the call sensible.
 */
export function ordinaryPass(search: Search): Pass {
  const { catalog, calls, runner } = search;
  let judged: { sequence: Sequence; isOdd: boolean } | undefined;
  return function* (sequence, at) {
    const statement = sequence[at]!;
    const { operation, receiver, args } = statement;
    const method = catalog.pool.get(operation.id);
    if (!method) return;
    const base = { sequence, types: [] };
    function* drawn(make: (draft: Draft) => Statement): Generator<Sequence> {
      for (let tries = 0; tries < TRIES; tries++) {
        const draft = new Draft(base, at);
        calls.turnTo(method);
        draft.push(make(draft));
        yield draft.resume(base, at + 1, true);
      }
    }

    const missing = traitsOf(operation).takesAnyArguments ? method.signature.required - args.length : 0;
    const rest = (draft: Draft) =>
      Array.from({ length: missing }, (_, i) =>
        naturalValue(calls.values, slotAt(method.signature, args.length + i), draft),
      );
    if (missing > 0) yield* drawn((draft) => withInputs(statement, receiver, [...args, ...rest(draft)]));

    if (judged?.sequence !== sequence)
      judged = { sequence, isOdd: search.judge(runner.run(sequence, LONG_ALLOWANCE)).oddness > 0 };
    const isSelf = ({ value }: Site) => isNode(value) && value.kind === 'ref' && value.index === receiver;
    const { isOdd } = judged;
    for (const site of sitesOf([statement], catalog.pool).filter((one) => isSelf(one) || (isOdd && mayBeOdd(one)))) {
      const { path, slot } = site;
      if (path.length === 1 && slot.declared && catalog.pool.context.deferring && !isSelf(site))
        yield asCollaborator(search, sequence, { ...site, statement: at });
      yield* drawn((draft) => withValueAt(statement, path, naturalValue(calls.values, slot, draft)));
    }
  };
}

function mayBeOdd({ value, slot }: Site): boolean {
  const kind = kindOfValue(value);
  const choice = kind && slot.choiceFor(value, kind);
  return !holdsDouble(value) && (choice?.oddness !== 0 || (kind === 'object' && choice.strict));
}
