import type { Sequence } from '../../model/sequence.js';
import type { ComparisonHint } from '../../world.js';
import type { Oracle } from '../oracle.js';
import { withTexts } from '../texts.js';
import { stepsToMatch } from './match-steps.js';
import { placeOf } from './site.js';

/** How often a piece of text is repeated: in calls that are run, and in those that are only reported. */
export const FEW = 4;
const MANY = 48;
const SHORT_RUN = new RegExp(`(.{1,4}?)\\1{${FEW - 1},}`, 's');
const LONG_RUN = /(.{1,4}?)\1{9,}/s;
/** A pattern that is cubic in so short a text stays under this. */
const MOST_STEPS = 80_000;
const LONGEST_TEXT = 40;

/**
 * A regular expression that backtracks without bound. The calls are run with a short run of some piece in a text, to
 * see which patterns it reaches. What a long run would cost those is counted, so that nothing has to hang.
 */
export const backtracking: Oracle = {
  kind: 'hang',
  check({ sequence: whole, at }, context) {
    const { world, setup, counts } = context.search;
    const basis = whole.slice(0, at + 1);
    const piece = pieceIn(basis);
    if (piece === undefined) return undefined;
    const hints: ComparisonHint[] = [];
    world.probes.hints = hints;
    const execution = context.run(basis);
    world.probes.hints = undefined;
    const run = piece.repeat(FEW);
    const lengthened = (text: string) => text.replace(run, () => piece.repeat(MANY));
    for (const hint of execution?.at === at ? hints : []) {
      if (hint.kind !== 'match' || hint.text.length > LONGEST_TEXT || !hint.text.includes(run)) continue;
      const steps = stepsToMatch(hint.pattern, lengthened(hint.text), MOST_STEPS);
      context.matches++;
      counts.effort += hint.pattern.source.length + steps / 4;
      if (steps < MOST_STEPS) continue;
      return {
        execution: { ...execution!, sequence: withTexts(basis, lengthened) },
        cause: `${placeOf(setup.targets, hint.at)} pattern`,
        operation: basis[at]!.operation.id,
        demand: { kind: 'ends' },
        expected: 'a result, or an error thrown on purpose',
        actual: `${context.show(hint.pattern)} backtracks without bound`,
        certainty: 0.85,
        site: hint.at,
      };
    }
    return undefined;
  },
};

/** `sequence` with its long runs cut short, so that it can be run and judged. */
export function defused(sequence: Sequence): Sequence {
  return withTexts(sequence, (text) => text.replace(LONG_RUN, (_, piece: string) => piece.repeat(FEW)));
}

function pieceIn(sequence: Sequence): string | undefined {
  let piece: string | undefined;
  withTexts(sequence, (text) => {
    piece = SHORT_RUN.exec(text)?.[1] ?? piece;
    return text;
  });
  return piece;
}
