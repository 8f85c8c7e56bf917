import { type Method, slotAt } from '../../catalog/method.js';
import type { Execution } from '../../execute/execution.js';
import { isNode, type Node } from '../../model/value.js';
import { NO_SNAPSHOT } from '../../observe/snapshot.js';
import { callOf, type OracleContext, refTo } from '../context.js';
import { dataOf, differenceOf, isData, isTrivial } from '../data.js';
import type { Standard } from '../evidence.js';
import { isNamedChanger } from '../names.js';
import type { Breach, Oracle } from '../oracle.js';
import { callAt, type Equation, equationOf, naming, viewOf } from './equation.js';

const OUTPUT =
  /^(target|dest|destination|dst|out|output|result|res|buf|buffer|state|ctx|context|cache|memo|seen|acc|stack|env|req|opts?|options)$/i;
const USUALLY: Standard = { share: 0.8, least: 30 };
const EVER: Standard = { share: 0, least: 4 };

/** An argument that a function usually leaves alone is not changed. */
export const argumentsKept: Oracle = {
  kind: 'changed argument',
  check(judged, context) {
    const { sequence, at, results, inputs } = judged;
    const method = callAt(judged, context);
    // What gives nothing, or gives its argument back, is called for what it does to that.
    if (!method || isNamedChanger(method) || (method.receiver && !method.pure)) return undefined;
    if (results[at] === undefined || results[at] === null || typeof results[at] === 'boolean') return undefined;
    for (const [position, arg] of sequence[at]!.args.entries()) {
      const live = inputs[at]![position];
      const law = `${method.operation.id} keeps argument ${position}`;
      const asText = `${law} as a text`;
      const takesText = context.evidence.isEstablished(asText);
      if (OUTPUT.test(slotAt(method.signature, position).name)) continue;
      if (!takesText && context.evidence.refutes(law, USUALLY)) continue;
      // Where a text will do as well as an object, the function cannot be there to change it.
      if (typeof arg === 'string') {
        context.evidence.breaks(asText, sequence, true, EVER);
        offerObjects(judged, method, position, context);
      }
      if (!isNode(arg) || isTrivial(arg) || live === results[at]) continue;
      const equation =
        arg.kind === 'ref' ? ofObject(judged, arg.index, context) : ofData(judged, position, arg, context);
      if (equation === undefined) continue;
      const isKept = equation === 'kept' || !equation.difference;
      const [key, standard] = takesText && arg.kind === 'ref' ? [asText, EVER] : [law, USUALLY];
      if (context.evidence.breaks(key, sequence, isKept, standard))
        return breachOf(equation as Equation, method, context);
    }
    return undefined;
  },
};

/** Suggests the same call with an object of the subject's that is made from the text at `position`. */
function offerObjects({ sequence, at }: Execution, method: Method, position: number, context: OracleContext): void {
  const last = sequence[at]!;
  for (const { type } of slotAt(method.signature, position).choices) {
    const maker = type.kind === 'instance' ? context.search.catalog.pool.get(`new ${type.name}`) : undefined;
    const call = { ...last, args: last.args.with(position, refTo(at)) };
    if (maker) context.onExample?.([...sequence.slice(0, at), callOf(maker, undefined, last.args[position]), call]);
  }
}

function ofData({ sequence, at, inputs }: Execution, position: number, arg: Node, context: OracleContext) {
  const after = isData(arg) && arg.kind !== 'bytes' ? dataOf(inputs[at]![position]) : NO_SNAPSHOT;
  if (after === NO_SNAPSHOT) return undefined;
  if (!differenceOf(after, arg)) return 'kept';
  const last = sequence[at]!;
  const call = { ...last, args: last.args.with(position, refTo(at)) };
  const execution = context.extend(sequence.slice(0, at), naming(arg), call, naming(arg));
  return execution && equationOf(execution, at, at + 2);
}

function ofObject({ sequence, at, results }: Execution, index: number, context: OracleContext) {
  const operation = viewOf(results[index], context);
  if (!operation) return undefined;
  const look = { operation, receiver: index, args: [] };
  const execution = context.extend(sequence.slice(0, at), look, sequence[at]!, look);
  return execution && equationOf(execution, at + 2, at);
}

function breachOf(equation: Equation, { operation: { id } }: Method, context: OracleContext): Breach {
  const [after, before] = equation.sides.map((side) => context.showData(side));
  return {
    ...equation,
    operation: id,
    cause: id,
    expected: 'it leaves its argument as it is',
    actual: `${before} becomes ${after}`,
    certainty: 0.75,
  };
}
