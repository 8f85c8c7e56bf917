import type { AnyNode } from 'acorn';
import { findToken, isLongSum } from '../../../engine/syntax/source.js';
import { checked, isArithmetic } from '../coverage/coercions.js';
import { withOperands } from '../rewrite/conditions.js';
import type { Writer } from '../rewrite/writer.js';
import { goesOn } from './conditions.js';
import { edited, isOn, type Mutator, reached } from './mutator.js';

type Swaps = Readonly<Record<string, string>>;

const ARITHMETIC: Swaps = { '+': '-', '-': '+', '*': '/', '/': '*', '%': '*' };
const LOGICAL: Swaps = { '&&': '||', '||': '&&', '??': '&&' };
const ASSIGNING: Swaps = { ...ARITHMETIC, ...LOGICAL, '<<': '>>', '>>': '<<', '&': '|', '|': '&' };
const UNARY: Swaps = { '+': '-', '-': '+', '~': '', '!': '' };

function isText(node: AnyNode): boolean {
  return node.type === 'TemplateLiteral' || (node.type === 'Literal' && typeof node.value === 'string');
}

function operand(writer: Writer, operation: Parameters<typeof isArithmetic>[1], side: AnyNode): string {
  return isArithmetic(writer, operation) ? checked(writer, side) : writer.value(side);
}

function calculate(writer: Writer, id: number, operators: readonly [string, string], left: string, right: string) {
  const [original, other] = operators;
  const result = writer.temporary();
  const report = `${writer.runtime}.calculated(${id},"${other}",${left},${right},${result})`;
  return `${isOn(writer, id)}?${left}${other}${right}:(${result}=${left}${original}${right},${report},${result})`;
}

export const arithmetic: Mutator = ({ node, code }) => {
  if (node.type !== 'BinaryExpression' || isLongSum(node)) return undefined;
  const { operator, left, right } = node;
  const other = ARITHMETIC[operator];
  if (!other || isText(right) || isText(left.type === 'BinaryExpression' ? left.right : left)) return undefined;
  const at = findToken(code, left.end, operator);
  const spaced = code[at + 1] === other ? `${other} ` : other;
  return {
    faults: [{ kind: 'arithmetic', replacement: edited(code, node, at, 1, spaced) }],
    write: (writer, id) =>
      withOperands(
        writer,
        node,
        (a, b) => calculate(writer, id, [operator, other], a, b),
        (side) => operand(writer, node, side),
      ),
  };
};

/** Splits an assignment's target into what is evaluated once, and a reference that can be written many times. */
function referenceTo(writer: Writer, target: AnyNode): { setup: string; reference: string } {
  if (target.type !== 'MemberExpression') return { setup: '', reference: writer.write(target) };
  const { object, property, computed } = target;
  let setup = '';
  const hold = (part: AnyNode) => {
    const value = writer.value(part);
    const temporary = writer.temporary();
    setup += `${temporary}=${value},`;
    return temporary;
  };
  const holder = object.type === 'Super' ? 'super' : hold(object);
  const key = computed ? `[${hold(property)}]` : `.${writer.code.slice(property.start, property.end)}`;
  const breaks =
    writer.breaks(target.start, object.start) +
    writer.breaks(object.end, property.start) +
    writer.breaks(property.end, target.end);
  return { setup: setup + breaks, reference: holder + key };
}

export const assignment: Mutator = ({ node, code }) => {
  if (node.type !== 'AssignmentExpression') return undefined;
  const operator = node.operator.slice(0, -1);
  const other = ASSIGNING[operator];
  if (!other || (isText(node.right) && !LOGICAL[operator])) return undefined;
  const at = findToken(code, node.left.end, node.operator);
  return {
    faults: [{ kind: 'assignment', replacement: edited(code, node, at, operator.length, other) }],
    write(writer, id) {
      const { setup, reference } = referenceTo(writer, node.left);
      const left = writer.temporary();
      const start = `${writer.breaks(node.start, node.left.start)}${setup}${left}=${reference}`;
      const middle = writer.breaks(node.left.end, node.right.start);
      const end = writer.breaks(node.right.end, node.end);
      if (LOGICAL[operator]) {
        const onward = `${reached(writer, id)}?${goesOn(other, left)}:${goesOn(operator, left)}`;
        return `(${start},${middle}(${onward})?${reference}=(${writer.write(node.right)}):${left}${end})`;
      }
      const value = operand(writer, node, node.right);
      const right = writer.temporary();
      const result = calculate(writer, id, [operator, other], left, right);
      return `(${start},${middle}${right}=${value},${reference}=${result}${end})`;
    },
  };
};

export const update: Mutator = ({ node, code }) => {
  if (node.type !== 'UpdateExpression') return undefined;
  const { operator, argument, prefix } = node;
  const other = operator === '++' ? '--' : '++';
  return {
    faults: [{ kind: 'update', replacement: edited(code, node, prefix ? node.start : node.end - 2, 2, other) }],
    write(writer, id) {
      const { setup, reference } = referenceTo(writer, argument);
      const apply = (step: string) => (prefix ? step + reference : reference + step);
      const breaks = writer.breaks(node.start, argument.start) + writer.breaks(argument.end, node.end);
      return `(${setup}${reached(writer, id)}?${apply(other)}:${apply(operator)}${breaks})`;
    },
  };
};

export const unary: Mutator = ({ node, code }) => {
  if (node.type !== 'UnaryExpression') return undefined;
  const { operator, argument } = node;
  const other = UNARY[operator];
  if (other === undefined) return undefined;
  const spaced = code[node.start + 1] === other ? `${other} ` : other;
  return {
    faults: [{ kind: operator === '!' ? 'negation' : 'sign', replacement: edited(code, node, node.start, 1, spaced) }],
    write(writer, id) {
      const text = writer.breaks(node.start, argument.start) + writer.value(argument);
      const value = writer.temporary();
      const breaks = writer.breaks(argument.end, node.end);
      return `(${value}=${text},${reached(writer, id)}?${other}${value}:${operator}${value}${breaks})`;
    },
  };
};
