import type { Method } from '../../catalog/method.js';
import type { Sign } from '../../model/finding.js';
import { NO_SNAPSHOT } from '../../observe/snapshot.js';
import { kindOfValue } from '../../slots/kinds.js';
import type { OracleContext } from '../context.js';
import { dataOf, differenceOf, featuresOf, isData } from '../data.js';
import type { Standard } from '../evidence.js';
import { nameOf } from '../names.js';
import type { Oracle } from '../oracle.js';
import { callAt } from './equation.js';
import { callWith, operandsOf, relationOf } from './operands.js';

const NEARLY_ALWAYS: Standard = { share: 0.95, least: 20 };

const SIGNS: readonly (readonly [name: RegExp, sign: Sign, test: (order: number) => boolean])[] = [
  [/^(eq|(is)?Equals?(To)?)$/i, '===', (order) => order === 0],
  [/^(neq?|notEquals?)$/i, '!==', (order) => order !== 0],
  [/^(lt|(is)?(LessThan|Before))$/i, '<', (order) => order < 0],
  [/^(gt|(is)?(GreaterThan|After))$/i, '>', (order) => order > 0],
  [/^(lte?|le|(is)?LessThanOrEqual(To)?)$/i, '<=', (order) => order <= 0],
  [/^(gte?|ge|(is)?GreaterThanOrEqual(To)?)$/i, '>=', (order) => order >= 0],
];

/** `equals`, `lt` and the like say what the ordering beside them says. */
export const orderAgreement: Oracle = {
  kind: 'comparison',
  check(judged, context) {
    const { sequence, at, results } = judged;
    const method = typeof results[at] === 'boolean' ? callAt(judged, context) : undefined;
    const [, sign, test] = (method && SIGNS.find(([name]) => name.test(nameOf(method)))) ?? [];
    const ordering = sign && orderingBeside(method!, context);
    const operands = ordering && operandsOf(judged, at, context);
    if (!operands) return undefined;
    const execution = context.extend(sequence, callWith(ordering, ...operands));
    const order = execution?.results[at + 1];
    if (typeof order !== 'number' || Number.isNaN(order)) return undefined;
    const { id } = method!.operation;
    if (!context.evidence.breaks(`agrees ${id}`, sequence, results[at] === test!(order), NEARLY_ALWAYS))
      return undefined;
    return {
      execution: execution!,
      operation: id,
      cause: `${id} ${ordering.operation.id}`,
      demand: { kind: 'signed', sign: sign!, one: at + 1, other: at },
      expected: `${nameOf(method!)} agrees with ${nameOf(ordering)}`,
      actual: `${nameOf(method!)} gives ${results[at]}, and ${nameOf(ordering)} gives ${order}`,
      certainty: 0.75,
    };
  },
};

/** An equality that goes by the content of plain data does so for all data of the same make. */
export const dataEquality: Oracle = {
  kind: 'comparison',
  check(execution, context) {
    const { sequence, at, results, inputs } = execution;
    const method = typeof results[at] === 'boolean' ? callAt(execution, context) : undefined;
    const isAsked = method && relationOf(method) === 'equality' && !method.receiver;
    const operands = (isAsked ? inputs[at]! : []).map(dataOf).filter((data) => data !== NO_SNAPSHOT);
    if (operands.length !== 2 || sequence[at]!.args.length !== 2 || !sequence[at]!.args.every(isData)) return undefined;
    const difference = differenceOf(operands[0], operands[1]);
    // Loose equality takes 1 for '1', and an absent field for an undefined one.
    const isLoose = difference && kindOfValue(difference.one) !== kindOfValue(difference.other);
    const features = [...featuresOf(operands[0]), ...featuresOf(operands[1])];
    // Two texts may be ways to write one address, version or colour.
    if (isLoose || (difference && typeof operands[0] === 'string')) return undefined;
    if (features.some((feature) => /^(undefined|odd|key with [{"])/.test(feature))) return undefined;
    const { id } = method!.operation;
    const holders = new Set(features.filter((feature) => !/^(string|number|boolean|null|key) /.test(feature)));
    const law = `${id} ${difference ? 'tells apart' : 'equates'} ${[...holders].sort()}`;
    if (!context.evidence.breaks(law, sequence, results[at] === !difference, NEARLY_ALWAYS)) return undefined;
    return {
      execution,
      operation: id,
      cause: `${id} content`,
      demand: { kind: 'is', at, value: !difference },
      expected: difference ? 'different data is not equal' : 'a copy is equal to its original',
      actual: `gives ${results[at]}`,
      certainty: 0.75,
    };
  },
};

function orderingBeside({ receiver, operation }: Method, { search }: OracleContext): Method | undefined {
  return (receiver ?? search.catalog.pool).methods.find(
    (other) =>
      other.receiver === receiver &&
      other.operation.owner === operation.owner &&
      other.role !== 'omitted' &&
      /^(cmp|compare|compared?To)$/.test(nameOf(other)) &&
      other.signature.required <= 2,
  );
}
