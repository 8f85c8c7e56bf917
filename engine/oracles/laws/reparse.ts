import { encode } from '../../model/codec.js';
import { NO_SNAPSHOT } from '../../observe/snapshot.js';
import type { Slot } from '../../slots/slot.js';
import { callOf, refTo } from '../context.js';
import { dataOf, isTrivial } from '../data.js';
import type { Standard } from '../evidence.js';
import { isNamedParser, nameOf } from '../names.js';
import type { Oracle } from '../oracle.js';
import { callAt, equationOf, isNonsense } from './equation.js';
import { isOption, pairingOf, printersOf } from './inverse.js';

const USUALLY: Standard = { share: 0.85, least: 20 };
const MOST_SURPRISE = 3;

/** What a parser has read is printed as a text that it reads as the same again. No value here is outside its range. */
export const reparse: Oracle = {
  kind: 'round trip',
  check(judged, context) {
    const { sequence, at, results } = judged;
    const parser = callAt(judged, context);
    const [text, ...options] = sequence[at]!.args;
    if (!parser || parser.receiver || typeof text !== 'string' || !isNamedParser(parser)) return undefined;
    const value = typeof results[at] === 'object' ? dataOf(results[at]) : NO_SNAPSHOT;
    if (value === NO_SNAPSHOT || isTrivial(value) || isNonsense(value) || !options.every(isOption)) return undefined;
    for (const printer of printersOf(parser, context)) {
      const pairing = pairingOf(printer, parser);
      const law = `${pairing} after itself with ${encode(options)}`;
      if (options.length >= printer.signature.slots.length || context.evidence.refutes(law, USUALLY)) continue;
      const execution = context.extend(
        sequence,
        callOf(printer, undefined, refTo(at), ...options),
        callOf(parser, undefined, refTo(at + 1), ...options),
      );
      const printed = execution?.results[at + 1];
      const equation = typeof printed === 'string' && equationOf(execution!, at + 2, at);
      if (!equation || !context.evidence.breaks(law, sequence, !equation.difference, USUALLY)) continue;
      return {
        ...equation,
        operation: printer.operation.id,
        cause: `${pairing} text`,
        expected: `${nameOf(parser)} reads the same from what ${nameOf(printer)} writes`,
        actual: `${context.show(text)} is written as ${context.show(printed)}, which reads as ${context.showData(equation.sides[0])}`,
        // A lenient parser makes something of any text, and nobody minds what becomes of a heap of signs.
        certainty: looksMeant(text, parser.signature.slots[0]!) ? 0.7 : 0.45,
      };
    }
    return undefined;
  },
};

function looksMeant(text: string, { naturals }: Slot): boolean {
  const letters = text.replace(/[^A-Za-z\d]/g, '').length;
  return letters >= Math.max(5, text.length / 2) && naturals.surpriseOf(text) <= MOST_SURPRISE;
}
