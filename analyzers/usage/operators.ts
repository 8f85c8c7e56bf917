import type { AnyNode, AssignmentExpression, BinaryExpression, UnaryExpression, UpdateExpression } from 'acorn';
import type { Primitive } from '../../engine/model/value.js';
import { EQUALITIES, isCall, lastNameOf, methodOf, ORDERINGS } from '../../engine/syntax/nodes.js';
import { type Kind, kindNamed, kindOf } from '../builtins.js';
import { classNameOf, instanceOf } from '../linking/entity.js';
import { bindingOf } from '../syntax/bindings.js';
import { parentOf } from '../syntax/tree.js';
import { membersOf } from '../types/union.js';
import { noteTested } from './follow.js';
import type { Survey } from './survey.js';
import { CERTAIN, LIKELY, POSSIBLE, type Usage } from './usage.js';

const MAX_TABLE = 40;

export function followOperator(
  survey: Survey,
  operation: UnaryExpression | UpdateExpression | BinaryExpression | AssignmentExpression,
  node: AnyNode,
  usage: Usage,
): void {
  const { operator } = operation;
  if (!('left' in operation)) {
    if (operator === '!') noteTested(usage);
    else if (operator === 'typeof') noteLabels(survey, operation, usage);
    else if (operator !== 'void' && operator !== 'delete') usage.vote('number', LIKELY);
    return;
  }
  const isLeft = operation.left === node;
  const other = isLeft ? operation.right : operation.left;
  if (EQUALITIES.has(operator)) noteEqual(survey, other, usage);
  else if (operator === 'instanceof') usage.vote(isLeft ? kindOfClass(survey, other) : 'function', CERTAIN);
  else if (operator === 'in') {
    const name = survey.subject.fold(other)?.value;
    if (isLeft) noteKey(survey, other, usage);
    else if (typeof name === 'string') usage.field(name).optional = true;
    else usage.vote('object', LIKELY);
  } else if (operator === '+' || operator === '+=') {
    const kind = kindOfValue(survey, other);
    if (kind !== 'string') usage.vote(kind === 'bigint' ? kind : 'number', kind === 'number' ? LIKELY : POSSIBLE);
    if (kind !== 'number') usage.vote('string', kind === 'string' ? POSSIBLE : POSSIBLE / 2);
  } else {
    const kind = kindOfValue(survey, other);
    usage.vote(kind === 'bigint' || (kind === 'string' && ORDERINGS.has(operator)) ? kind : 'number', LIKELY);
  }
}

export function kindOfValue(survey: Survey, node: AnyNode): Kind | undefined {
  const kinds = membersOf(survey.types.typeOf(node)).map(kindOf);
  return kinds.find((kind) => kind !== 'null' && kind !== 'undefined');
}

function kindOfClass({ subject }: Survey, node: AnyNode): Kind | undefined {
  const entity = subject.resolver.resolve(node);
  const own = entity && classNameOf(instanceOf(entity));
  if (own) return `new ${own}`;
  const name = lastNameOf(node) ?? '';
  const isForeign = entity?.external === undefined || entity.external.startsWith('dependency:');
  return kindNamed(name) ?? (isForeign && /^[A-Z]/.test(name) ? `new ${name}` : undefined);
}

/** `label` is `typeof value` or `toString.call(value)`: the strings that it is compared with name kinds. */
export function noteLabels(survey: Survey, label: AnyNode, usage: Usage, throughVariable = true): void {
  const parent = parentOf(label);
  let others: (AnyNode | null | undefined)[] = [];
  if (parent?.type === 'BinaryExpression') others = [parent.left === label ? parent.right : parent.left];
  else if (parent?.type === 'SwitchStatement') others = parent.cases.map(({ test }) => test);
  else if (throughVariable && (parent?.type === 'VariableDeclarator' || parent?.type === 'AssignmentExpression')) {
    const variable = bindingOf('id' in parent ? parent.id : parent.left);
    for (const read of variable?.reads ?? []) noteLabels(survey, read, usage, false);
  }
  for (const other of others) {
    const text = other && survey.subject.fold(other)?.value;
    if (text === 'undefined') usage.optional = true;
    else if (typeof text === 'string') usage.vote(kindNamed(text.replace(/^\[object (\w+)\]$/, '$1')), CERTAIN);
  }
}

export function noteEqual(survey: Survey, other: AnyNode, usage: Usage): void {
  const folded = survey.subject.fold(other);
  if (!folded) usage.vote(kindOfValue(survey, other), POSSIBLE);
  else noteLiteral(folded.value, usage);
}

function noteLiteral(value: Primitive, usage: Usage): void {
  if (value === undefined || value === null) usage.optional = true;
  else usage.vote(typeof value, typeof value === 'boolean' ? LIKELY : LIKELY / 2);
  if (value === null) usage.vote('null', POSSIBLE / 2);
  else if (value !== undefined && typeof value !== 'boolean') usage.literals.add(value);
}

/** `fallback` stands in for the value when it is missing, and so shows what it is like. */
export function noteDefault(survey: Survey, fallback: AnyNode, usage: Usage, depth = 0): void {
  usage.optional = true;
  const folded = survey.subject.fold(fallback);
  if (folded) noteLiteral(folded.value, usage);
  usage.vote(kindOfValue(survey, fallback), folded ? POSSIBLE : LIKELY);
  if (kindOfValue(survey, fallback) === 'object') usage.defaulted = true;
  if (depth < 2) noteFields(survey, fallback, usage, depth);
}

/** The value is merged with `siblings`, as options are with their defaults. */
export function noteSiblings(survey: Survey, siblings: readonly AnyNode[], usage: Usage): void {
  usage.vote('object', LIKELY);
  for (const sibling of siblings) if (sibling.type !== 'Property') noteFields(survey, sibling, usage, 0);
}

function noteFields(survey: Survey, object: AnyNode, usage: Usage, depth: number): void {
  const entity = survey.subject.resolver.resolve(object);
  if (entity?.node?.type !== 'ObjectExpression' || entity.members.size > MAX_TABLE) return;
  for (const [name, [value]] of entity.members) {
    if (value && name !== '*') noteDefault(survey, value, usage.field(name), depth + 1);
  }
}

/** The value is a key into `table`. */
export function noteKey(survey: Survey, table: AnyNode, usage: Usage): void {
  const kind = kindOfValue(survey, table);
  if (kind === 'array' || kind === 'string' || kind?.endsWith('Array') || kind === 'Buffer') {
    usage.vote('number', LIKELY);
    return;
  }
  usage.vote('string', POSSIBLE);
  if (kind === undefined) usage.vote('number', POSSIBLE / 2);
  const entity = survey.subject.resolver.resolve(table);
  if (entity?.node?.type !== 'ObjectExpression') return;
  let left = MAX_TABLE;
  for (const key of entity.members.keys()) {
    if (left-- === 0) break;
    if (key !== '*') noteLiteral(/^\d{1,9}$/.test(key) ? Number(key) : key, usage);
  }
}

/** The value is looked for in `list`: an array, or a Set or Map made from one. */
export function noteMember(survey: Survey, list: AnyNode, usage: Usage): void {
  const { resolver, fold } = survey.subject;
  const made = resolver.resolve(list)?.node;
  const items = isCall(made) && methodOf(made) === undefined ? resolver.resolve(made.arguments[0])?.node : made;
  if (items?.type !== 'ArrayExpression') {
    if (kindOfValue(survey, list) === 'string') usage.vote('string', LIKELY);
    return;
  }
  for (const item of items.elements.slice(0, MAX_TABLE)) {
    const key = item?.type === 'ArrayExpression' ? item.elements[0] : item;
    const folded = key && fold(key);
    if (folded) noteLiteral(folded.value, usage);
  }
}
