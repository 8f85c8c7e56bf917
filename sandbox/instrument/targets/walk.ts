import type { AnyNode } from 'acorn';
import type { Guard, Target } from '../../../engine/model/layout.js';
import type { SourceFile } from '../../../engine/model/source.js';
import { type FunctionNode, isFunction } from '../../../engine/syntax/nodes.js';
import {
  childrenOf,
  isAnonymous,
  isComparison,
  isDirective,
  keyName,
  lastName,
  linkedFrom,
  type NodeOf,
} from '../../../engine/syntax/source.js';
import { all, any, behind } from './guards.js';
import { ignoresFile } from './hints.js';
import { type Context, type Outcomes, Planner, type TargetPlan } from './plan.js';

const COUNTED =
  /^(Expression|Break|Continue|Debugger|Return|Throw|Try|If|For\w*|\w*While|Switch|With|Labeled)Statement$/;
/** istanbul obeys `ignore next` only before the nodes that it visits. */
const IGNORABLE =
  /(Statement|Declaration|Declarator|FunctionExpression|Definition)$|^(SwitchCase|AssignmentPattern|ConditionalExpression|LogicalExpression)$/;

/** Appends the targets of `file` to `targets`. */
export function planTargets(file: SourceFile, targets: Target[]): TargetPlan {
  const planner = new Planner(file, targets);
  visit(planner, file.program, { within: -1, parent: -1, ignored: ignoresFile(file) });
  return planner.plan;
}

function obey(planner: Planner, node: AnyNode, context: Context): Context {
  if (planner.hint(node) !== 'next') return context;
  const isMethod = node.type === 'Property' && (node.method || node.kind !== 'init');
  return isMethod || IGNORABLE.test(node.type) ? { ...context, ignored: true } : context;
}

/**
 * Returns the target on which the code after `node` is control dependent, or undefined if `node` always jumps away.
 * `name` is what a function or class would be called here.
 */
function visit(planner: Planner, node: AnyNode, outer: Context, name?: string): number | undefined {
  const context = obey(planner, node, outer);
  if (COUNTED.test(node.type) && !isDirective(node)) planner.statement(node, context);
  switch (node.type) {
    case 'Program':
    case 'BlockStatement':
    case 'StaticBlock':
      return visitList(planner, node.body, context);
    case 'IfStatement':
      return visitIf(planner, node, context);
    case 'ReturnStatement':
    case 'ThrowStatement':
    case 'BreakStatement':
    case 'ContinueStatement':
      if ('argument' in node && node.argument) visit(planner, node.argument, context);
      return undefined;
    case 'TryStatement': {
      const after = visit(planner, node.block, context);
      if (node.handler) visit(planner, node.handler, context);
      if (node.finalizer) visit(planner, node.finalizer, context);
      return node.handler ? context.parent : after;
    }
    default:
      visitParts(planner, node, context, name);
      return context.parent;
  }
}

function visitParts(planner: Planner, node: AnyNode, context: Context, name: string | undefined): void {
  if (isFunction(node)) {
    visitFunction(planner, node, planner.function(node, context, node.id?.name ?? name));
  } else if (node.type === 'ClassDeclaration' || node.type === 'ClassExpression') {
    visitClass(planner, node, context, node.id?.name ?? name);
  } else if (node.type === 'SwitchStatement') {
    visitSwitch(planner, node, context);
  } else if (node.type === 'ForStatement' || node.type === 'WhileStatement') {
    if ('init' in node && node.init) visit(planner, node.init, context);
    const inside = node.test ? behind(visitTest(planner, node.test, context).yes, context) : context;
    if ('update' in node && node.update) visit(planner, node.update, inside);
    visit(planner, node.body, inside);
  } else if (node.type === 'DoWhileStatement') {
    visitTest(planner, node.test, { ...context, parent: visit(planner, node.body, context) ?? context.parent });
  } else if (node.type === 'ConditionalExpression') {
    const { yes, no } = visitTest(planner, node.test, context);
    visit(planner, node.consequent, operand(planner, node.consequent, context, yes));
    visit(planner, node.alternate, operand(planner, node.alternate, context, no));
  } else if (node.type === 'LogicalExpression') {
    visitLogical(planner, node, context, undefined, 'value');
  } else if (node.type === 'BinaryExpression' && isComparison(node)) {
    visitTest(planner, node, context);
  } else if (node.type === 'VariableDeclarator' || node.type === 'PropertyDefinition') {
    const [key, value] = node.type === 'VariableDeclarator' ? [node.id, node.init] : [node.key, node.value];
    visit(planner, key, context);
    if (value) planner.statement(value, context);
    if (value) visit(planner, value, context, keyName(key, 'computed' in node && node.computed));
  } else if (node.type === 'AssignmentPattern') {
    visit(planner, node.left, context);
    visit(planner, node.right, planner.branch(node.right, context), lastName(node.left));
  } else {
    const given = nameGivenBy(node);
    for (const child of childrenOf(node)) visit(planner, child, context, isAnonymous(child) ? given : undefined);
    const tested = linkedFrom(node);
    if (tested && 'optional' in node && node.optional) planner.condition(planner.plan.presences, tested, context);
  }
}

function nameGivenBy(node: AnyNode): string | undefined {
  if (node.type === 'AssignmentExpression') return lastName(node.left);
  if (node.type === 'Property' || node.type === 'MethodDefinition') return keyName(node.key, node.computed);
  return node.type === 'ExportDefaultDeclaration' ? 'default' : undefined;
}

function visitList(planner: Planner, statements: readonly AnyNode[], context: Context): number | undefined {
  let parent = context.parent;
  let jumped = false;
  for (const statement of statements) {
    const after = visit(planner, statement, parent === context.parent ? context : { ...context, parent });
    jumped ||= after === undefined;
    parent = after ?? parent;
  }
  return jumped ? undefined : parent;
}

function visitFunction(planner: Planner, node: FunctionNode, inside: Context): void {
  for (const parameter of node.params) visit(planner, parameter, inside);
  if (node.body.type !== 'BlockStatement') planner.statement(node.body, inside);
  visit(planner, node.body, inside);
}

function visitClass(
  planner: Planner,
  node: NodeOf<'ClassDeclaration' | 'ClassExpression'>,
  context: Context,
  name: string | undefined,
): void {
  if (node.superClass) visit(planner, node.superClass, context);
  for (const member of node.body.body) {
    if (member.type === 'MethodDefinition' && member.kind === 'constructor') {
      visitFunction(planner, member.value, planner.function(member.value, obey(planner, member, context), name, node));
    } else if (member.type === 'MethodDefinition' && member.key.type === 'PrivateIdentifier') {
      // istanbul counts what is inside a private method, but not the method.
      visitFunction(planner, member.value, { ...context, parent: -1 });
    } else visit(planner, member, context);
  }
}

function visitIf(planner: Planner, node: NodeOf<'IfStatement'>, context: Context): number | undefined {
  const { yes, no } = visitTest(planner, node.test, context);
  const arm = (side: 'if' | 'else', body: AnyNode | null | undefined, guard: Guard | undefined) => {
    const entry = planner.hint(node) === side ? { ...behind(guard, context), ignored: true } : context;
    if (!body) return planner.branch(node, entry, guard, planner.plan.missingElses).parent;
    return visit(planner, body, planner.branch(body, entry, guard));
  };
  const afterYes = arm('if', node.consequent, yes);
  const afterNo = arm('else', node.alternate, no);
  return afterYes === undefined || afterNo === undefined ? (afterYes ?? afterNo) : context.parent;
}

function visitSwitch(planner: Planner, node: NodeOf<'SwitchStatement'>, context: Context): void {
  visit(planner, node.discriminant, context);
  const cases = node.cases.map((clause) => {
    const entry = obey(planner, clause, context);
    if (clause.test) visit(planner, clause.test, entry);
    return { clause, entry, ...(clause.test && planner.condition(planner.plan.comparisons, clause, entry)) };
  });
  let fallingThrough: Guard | undefined;
  for (const { clause, entry, yes } of cases) {
    const guard = any(fallingThrough, clause.test ? yes : all(...cases.map(({ no }) => no)));
    const after = visitList(planner, clause.consequent, planner.branch(clause, entry, guard));
    fallingThrough = after === undefined ? undefined : guard;
  }
}

/** The context inside an operand of `?:`, `&&`, `||` or `??`. */
function operand(planner: Planner, node: AnyNode, context: Context, guard: Guard | undefined): Context {
  return planner.hint(node) === 'next' ? behind(guard, context) : planner.branch(node, context, guard);
}

/** Visits an expression whose truth decides something. */
function visitTest(planner: Planner, node: AnyNode, outer: Context): Outcomes {
  const context = obey(planner, node, outer);
  if (node.type === 'LogicalExpression') return visitLogical(planner, node, context, undefined, 'truth');
  if (node.type === 'UnaryExpression' && node.operator === '!') {
    const { yes, no } = visitTest(planner, node.argument, context);
    return { yes: no, no: yes };
  }
  if (node.type === 'BinaryExpression' && isComparison(node)) {
    visit(planner, node.left, context);
    visit(planner, node.right, context);
    return planner.condition(planner.plan.comparisons, node, context);
  }
  visit(planner, node, context);
  return node.type === 'Literal' ? {} : planner.condition(planner.plan.truths, node, context);
}

/** `reached` leads from the whole expression to `node`; `use` is what is asked of the value of `node`. */
function visitLogical(
  planner: Planner,
  node: AnyNode,
  outer: Context,
  reached: Guard | undefined,
  use: 'truth' | 'value',
): Outcomes {
  if (node.type !== 'LogicalExpression') {
    const inside = operand(planner, node, outer, reached);
    if (use === 'truth') return visitTest(planner, node, inside);
    visit(planner, node, inside);
    return {};
  }
  const context = obey(planner, node, outer);
  let left = visitLogical(planner, node.left, context, reached, node.operator === '??' ? 'value' : 'truth');
  if (node.operator === '??') left = planner.condition(planner.plan.presences, node.left, behind(reached, context));
  const onward = node.operator === '&&' ? left.yes : left.no;
  const right = visitLogical(planner, node.right, context, all(reached, onward), use);
  return node.operator === '&&'
    ? { yes: all(left.yes, right.yes), no: any(left.no, right.no) }
    : { yes: any(left.yes, right.yes), no: all(left.no, right.no) };
}
