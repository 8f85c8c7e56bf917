import { nodesIn } from '../../code/uses.js';
import { isDouble, memberName } from '../../model/double.js';
import type { Sequence } from '../../model/sequence.js';
import { type Answer, isNode } from '../../model/value.js';

/** The name of the function that statement `index` is a double for, if it is one. */
export function doubleName(sequence: Sequence, index: number): string | undefined {
  const { operation, args } = sequence[index]!;
  if (operation.kind === 'double') return memberName(operation.place);
  if (!isDouble(args[0])) return undefined;
  const members = nodesIn(
    sequence.flatMap((statement) => statement.args),
    'object',
  ).flatMap(({ entries }) => entries);
  const [key] = members.find(([, value]) => isNode(value) && value.kind === 'ref' && value.index === index) ?? [];
  return typeof key === 'string' ? key : undefined;
}

/** `findById gives null`, for each double that fails or finds nothing. */
export function setbacksOf(sequence: Sequence): string[] {
  return sequence.flatMap(({ args: [value] }, index) => {
    const setback = isDouble(value) && value.body.answers.map(setbackOf).find(Boolean);
    const name = setback && doubleName(sequence, index);
    return name ? [`${name} ${setback}`] : [];
  });
}

function setbackOf({ how, values }: Answer): string | undefined {
  const [first] = values;
  if (how === 'reject' || how === 'throw' || (isNode(first) && first.kind === 'error')) return 'fails';
  const result = how === 'reply' ? values[1] : first;
  if (result === null || result === false) return `gives ${result}`;
  return isNode(result) && result.kind === 'array' && result.items.length === 0 ? 'gives []' : undefined;
}
