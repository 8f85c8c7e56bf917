import { encode } from '../../model/codec.js';
import { isNode, type Value } from '../../model/value.js';
import { kindOfLive } from '../../slots/kinds.js';
import { isTrivial } from '../data.js';
import { type Standard, UNHINTED } from '../evidence.js';
import { hasWord } from '../names.js';
import type { Oracle } from '../oracle.js';
import { callAt, equate, holds, isNonsense } from './equation.js';
import { callWith, operandsOf, relationOf } from './operands.js';

const COMMUTES =
  /^(add|plus|sum|mul|multiply|times|max(imum)?|min(imum)?|gcd|lcm|and|or|xor|distance|levenshtein|similarity|intersects|overlaps)$/;
const HINTED: Standard = { share: 0.85, least: 20 };

const isRecord = (value: Value): boolean => isNode(value) && value.kind === 'object';

/** The order of two operands does not matter. */
export const commutativity: Oracle = {
  kind: 'commutativity',
  check(judged, context) {
    const { sequence, at, results, inputs } = judged;
    const method = callAt(judged, context);
    const operands = method && !relationOf(method) && operandsOf(judged, at, context);
    if (!operands || encode(operands[0]) === encode(operands[1])) return undefined;
    // One that works in place would see its own result the second time.
    if (method.receiver ? results[at] === results[sequence[at]!.receiver!] : inputs[at]!.includes(results[at]))
      if (typeof results[at] === 'object') return undefined;
    if (!method.receiver && kindOfLive(inputs[at]![0]) !== kindOfLive(inputs[at]![1])) return undefined;
    const { id } = method.operation;
    const [law, isHinted] = [`commutes ${id}`, hasWord(method, COMMUTES)];
    const standard = isHinted ? HINTED : UNHINTED;
    if (context.evidence.refutes(law, standard)) return undefined;

    const equation = equate([...sequence, callWith(method, operands[1], operands[0])], at, at + 1, context);
    if (!equation || equation.sides.some(isNonsense)) return undefined;
    const [forth, back] = equation.sides;
    if (holds(equation) && isTrivial(forth) && !(isHinted && forth === true)) return undefined;
    if (!context.evidence.breaks(law, sequence, holds(equation), standard)) return undefined;
    return {
      ...equation,
      operation: id,
      cause: id,
      expected: 'the order of the operands does not matter',
      actual: `gives ${context.showData(forth)} one way and ${context.showData(back)} the other`,
      // The result takes its precision or its notation from the receiver.
      certainty: sequence.some(({ args }) => args.slice(1).some(isRecord)) ? 0.45 : isHinted ? 0.75 : 0.55,
    };
  },
};
