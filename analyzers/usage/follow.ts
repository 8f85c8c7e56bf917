import type { AnyNode, MemberExpression } from 'acorn';
import { isCall, keyOf } from '../../engine/syntax/nodes.js';
import { excerptOf, isCallee, isWritten, parentOf } from '../syntax/tree.js';
import { followArgument, followCall, followMethod } from './calls.js';
import { followOperator, noteDefault, noteEqual, noteKey, noteSiblings } from './operators.js';
import type { Survey } from './survey.js';
import { CERTAIN, LIKELY, POSSIBLE, Usage } from './usage.js';

/** Records in `usage` what the code around `node` does with its value. */
export function follow(survey: Survey, node: AnyNode, usage: Usage): void {
  const parent = parentOf(node);
  switch (parent?.type) {
    case 'MemberExpression':
      if (parent.object === node) followMember(survey, parent, usage);
      else noteKey(survey, parent.object, usage);
      break;
    case 'CallExpression':
    case 'NewExpression':
      if (parent.callee === node) followCall(survey, parent, parent.arguments, usage);
      else followArgument(survey, parent, node, usage);
      break;
    case 'UnaryExpression':
    case 'UpdateExpression':
    case 'BinaryExpression':
      followOperator(survey, parent, node, usage);
      break;
    case 'LogicalExpression':
      if (parent.left === node && parent.operator === '&&') {
        noteTested(usage);
        break;
      }
      if (parent.left === node && !isCondition(parent)) noteDefault(survey, parent.right, usage);
      follow(survey, parent, usage);
      break;
    case 'ConditionalExpression':
      if (parent.test === node) {
        noteTested(usage);
        break;
      }
      if (mentions(parent.test, node)) {
        noteDefault(survey, parent.consequent === node ? parent.alternate : parent.consequent, usage);
      }
      follow(survey, parent, usage);
      break;
    case 'IfStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'ForStatement':
      if (parent.test === node) noteTested(usage);
      break;
    case 'AssignmentExpression':
      if (!['=', '||=', '??=', '&&='].includes(parent.operator)) followOperator(survey, parent, node, usage);
      else if (parent.right === node) {
        survey.bind(parent.left, usage);
        follow(survey, parent, usage);
      } else if (parent.operator !== '=') noteDefault(survey, parent.right, usage);
      break;
    case 'VariableDeclarator':
      survey.bind(parent.id, usage);
      break;
    case 'AssignmentPattern':
      if (parent.right === node) survey.bind(parent.left, usage);
      break;
    case 'Property':
      if (parent.value === node && keyOf(parent) !== undefined) {
        usage.flowInto(survey.field(survey.subject.resolver.entityAt(parentOf(parent)!), keyOf(parent)!), 0.8);
      } else if (parent.key === node) usage.vote('string', POSSIBLE);
      break;
    case 'ArrayExpression': {
      const list = new Usage((found) => follow(survey, parent, found));
      // Positions are not told apart, so with several elements the evidence is weak.
      usage.flowInto(new Usage((found) => survey.takeElements(list, found)), parent.elements.length === 1 ? 0.8 : 0.4);
      break;
    }
    case 'SequenceExpression':
      if (parent.expressions.at(-1) === node) follow(survey, parent, usage);
      break;
    case 'AwaitExpression':
      usage.vote('Promise', POSSIBLE);
      follow(survey, parent, usage);
      break;
    case 'ChainExpression':
      follow(survey, parent, usage);
      break;
    case 'SpreadElement':
      followSpread(survey, parent, usage);
      break;
    case 'ForOfStatement':
      usage.vote(parent.await ? 'AsyncIterable' : 'Iterable', POSSIBLE);
      usage.vote('array', LIKELY);
      if (parent.right === node) survey.bind(parent.left, usage.elements());
      break;
    case 'ForInStatement':
      usage.vote('object', CERTAIN);
      usage.entries();
      break;
    case 'YieldExpression':
      if (parent.delegate) usage.vote('array', LIKELY);
      break;
    case 'SwitchStatement':
      for (const { test } of parent.cases) if (test) noteEqual(survey, test, usage);
      break;
    case 'TemplateLiteral':
      usage.vote('string', POSSIBLE);
      break;
    case 'ThrowStatement':
      usage.vote('Error', LIKELY);
      break;
  }
}

export function noteTested(usage: Usage): void {
  usage.tested = true;
  usage.optional = true;
}

function followMember(survey: Survey, member: MemberExpression, usage: Usage): void {
  const key = keyOf(member);
  if (member.optional) usage.optional = true;
  if (key === undefined || /^\d+$/.test(key)) {
    const isIndex = key !== undefined || survey.types.typeOf(member.property).kind === 'number';
    if (isIndex) {
      usage.vote('array', LIKELY);
      if (!isWritten(member)) usage.vote('string', POSSIBLE);
    } else usage.vote('object', POSSIBLE);
    follow(survey, member, isIndex ? usage.elements() : usage.entries());
  } else if (key === 'length') {
    usage.vote('array', POSSIBLE);
    usage.vote('string', POSSIBLE);
  } else if (key.startsWith('@@')) {
    if (/iterator$/i.test(key)) usage.vote(key === '@@iterator' ? 'Iterable' : 'AsyncIterable', LIKELY);
  } else if (isCallee(member)) followMethod(survey, member, key, usage);
  else follow(survey, member, usage.field(key));
}

function followSpread(survey: Survey, spread: AnyNode, usage: Usage): void {
  const whole = parentOf(spread)!;
  if (whole.type === 'ObjectExpression') {
    noteSiblings(
      survey,
      [whole, ...whole.properties.map((part) => ('argument' in part ? part.argument : part))],
      usage,
    );
  } else usage.vote('array', LIKELY);
  if (isCall(whole)) followArgument(survey, whole, spread, usage.elements());
  else follow(survey, whole, usage);
}

function isCondition(node: AnyNode): boolean {
  const parent = parentOf(node);
  if (parent?.type === 'LogicalExpression') return isCondition(parent);
  return parent !== undefined && (('test' in parent && parent.test === node) || parent.type === 'UnaryExpression');
}

/** Whether `test` checks that `node` is there, as in `x === undefined ? 10 : x`. */
function mentions(test: AnyNode, node: AnyNode): boolean {
  const subject = excerptOf(node);
  const text = excerptOf(test, 200);
  return text === subject || (text.includes(subject) && /undefined|void 0|null/.test(text));
}
