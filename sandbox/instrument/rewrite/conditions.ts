import type { AnyNode, BinaryExpression, SwitchStatement } from 'acorn';
import { EQUALITIES } from '../../../engine/syntax/nodes.js';
import { isOpenChain } from '../../../engine/syntax/source.js';
import type { Writer } from './writer.js';

/**
 * Counts the outcome of `test`, and has its truth as its value. `evidence` goes to the runtime's `decided`, which is
 * called only when the other outcome is wanted, or for hints.
 */
function decide(writer: Writer, id: number | undefined, test: string, evidence: string): string {
  if (id === undefined) return `(${test})`;
  const { runtime } = writer;
  const outcome = (taken: number, other: number) =>
    `${writer.count(taken)},${runtime}.wanted[${other}]|${runtime}.listening&&${runtime}.decided(${taken},${other},${evidence})`;
  return `((${test})?(${outcome(id, id + 1)},true):(${outcome(id + 1, id)},false))`;
}

/** Evaluates both operands into temporaries, and then what `combine` makes of them. */
export function withOperands(
  writer: Writer,
  node: BinaryExpression,
  combine: (left: string, right: string) => string,
  write = (operand: AnyNode) => writer.value(operand),
): string {
  const first = writer.breaks(node.start, node.left.start) + write(node.left);
  const left = writer.temporary();
  writer.counterparts.set(node.right, left);
  const second = writer.breaks(node.left.end, node.right.start) + write(node.right);
  const right = writer.temporary();
  return `(${left}=${first},${right}=${second},${combine(left, right)}${writer.breaks(node.right.end, node.end)})`;
}

/** `write` gives the code for an operand, and `around` may put more around the counted test. */
export function comparison(
  writer: Writer,
  node: BinaryExpression,
  write?: (operand: AnyNode) => string,
  around = (test: string, _left: string, _right: string) => test,
): string {
  const { operator } = node;
  const typed = EQUALITIES.has(operator) ? [node.left, node.right].find((side) => isTyped(writer, side)) : undefined;
  const value = typed && writer.temporary();
  const combine = (left: string, right: string) => {
    const evidence = value
      ? `"typeof",${value},${typed === node.left ? right : left}`
      : `"${operator}",${left},${right}`;
    return around(
      decide(writer, writer.plan.comparisons.get(node), `${left} ${operator} ${right}`, evidence),
      left,
      right,
    );
  };
  if (!value) return withOperands(writer, node, combine, write);
  return withOperands(writer, node, combine, (side) =>
    side === typed ? keepTyped(writer, side, value) : writer.value(side),
  );
}

/** Whether `node` is `typeof` something that can be kept for a hint. An undeclared name cannot be read. */
function isTyped(writer: Writer, node: AnyNode): boolean {
  if (node.type !== 'UnaryExpression' || node.operator !== 'typeof') return false;
  return !writer.bindings.globals.has(node.argument);
}

function keepTyped(writer: Writer, node: AnyNode, temporary: string): string {
  return writer.inside(node, () => `(${writer.copy(node, (operand) => `(${temporary}=${writer.value(operand)})`)})`);
}

/** Writes the discriminant, and returns it with a function that writes the test of a `case`. */
export function discriminate(writer: Writer, { discriminant }: SwitchStatement) {
  const typed = isTyped(writer, discriminant) ? writer.temporary() : undefined;
  const text = typed ? keepTyped(writer, discriminant, typed) : writer.value(discriminant);
  const held = writer.temporary();
  const label = (clause: AnyNode, test: AnyNode) => {
    writer.counterparts.set(test, held);
    const id = writer.plan.comparisons.get(clause);
    if (id === undefined) return writer.write(test);
    const value = writer.value(test);
    const own = writer.temporary();
    const evidence = typed ? `"typeof",${typed},${own}` : `"===",${held},${own}`;
    return `(${own}=${value},${decide(writer, id, `${held}===${own}`, evidence)},${own})`;
  };
  return { discriminant: `${held}=${text}`, label };
}

/** Adds the probe of a value that is tested for being truthy or present. */
export function tested(writer: Writer, node: AnyNode, text: string): string {
  const truth = writer.plan.truths.get(node);
  const presence = writer.plan.presences.get(node);
  if (truth === undefined && (presence === undefined || isCalledMethod(writer, node))) return text;
  const value = writer.temporary();
  const probe =
    truth === undefined ? present(writer, presence, value) : decide(writer, truth, value, `"truthy",${value}`);
  return `(${value}=${writer.value(node, text)},${probe},${value})`;
}

export function present(writer: Writer, id: number | undefined, value: string): string {
  return decide(writer, id, `${value}!==null&&${value}!==void 0`, '"present"');
}

function isCalledMethod(writer: Writer, node: AnyNode): boolean {
  const { parent } = writer;
  const callee = node.type === 'ChainExpression' ? node.expression : node;
  return callee.type === 'MemberExpression' && parent?.type === 'CallExpression' && parent.callee === node;
}

/**
 * The callee of `receiver.method?.()`, which cannot be held in a temporary without losing its `this`.
 * `inspect` gives an expression that looks at the method.
 */
export function optionalMethod(writer: Writer, callee: AnyNode, inspect: (method: string) => string): string {
  if (callee.type !== 'MemberExpression') return writer.write(callee);
  const { object } = callee;
  if (isOpenChain(object) && !callee.optional) return writer.write(callee);
  return writer.inside(callee, () => {
    const receiver = object.type === 'Super' ? 'this' : writer.temporary();
    const read = writer.copy(callee, (child) =>
      child === object && object.type !== 'Super' ? `(${receiver}=${writer.value(child)})` : writer.write(child),
    );
    const method = writer.temporary();
    return `(${method}=${read},${inspect(method)},${writer.runtime}.bound(${method},${receiver}))`;
  });
}
