import type { AnyNode, MemberExpression } from 'acorn';
import type { Primitive } from '../../engine/model/value.js';
import {
  isCall,
  isFunction,
  isTypeof,
  keyOf,
  lastNameOf,
  methodOf,
  specifierOf,
  unwrap,
} from '../../engine/syntax/nodes.js';
import { isBuiltinMethod } from '../builtins.js';
import { tally } from '../maps.js';
import type { Subject } from '../subject.js';
import { bindingOf, valuesOf } from '../syntax/bindings.js';
import { isCallee, isWritten, parentOf } from '../syntax/tree.js';
import type { Bag } from './bag.js';

const MAX_STRING = 200;
const REPORTS = /^(\w*Error|\w*Exception|warn|error|log|debug|deprecate|assert|invariant|emitWarning)$/;
const PLUMBING = new Set(['exports', '__esModule', 'prototype', 'default', 'length', 'amd']);

/** Puts the constants of `nodes`, which are in source order, into `bag`. */
export function collect(subject: Subject, nodes: readonly AnyNode[], bag: Bag): void {
  let skipTo = -1;
  let messageEnd = -1;
  for (const node of nodes) {
    if (node.start < skipTo) continue;
    if (isNoise(node)) {
      skipTo = node.end;
      continue;
    }
    if (isReport(node)) messageEnd = Math.max(messageEnd, node.end);
    const inMessage = node.start < messageEnd && !isCompared(node);
    const pattern = patternOf(subject, node);
    const folded = pattern === undefined && !isWritten(node) ? subject.fold(node) : undefined;
    if (pattern !== undefined) tally(bag.patterns, pattern);
    else if (folded && !inMessage && !isTypeLabel(node)) {
      addConstant(bag, folded.value);
      if (typeof folded.value === 'number' && isCharacterCode(node, folded.value)) {
        addConstant(bag, String.fromCodePoint(folded.value));
      }
    }
    if (folded || pattern !== undefined) skipTo = node.end;
    else if (node.type === 'TemplateElement' && !inMessage) addConstant(bag, node.value.cooked || undefined);
    else if (node.type === 'MemberExpression') addName(subject, bag, node);
    else if (node.type === 'ObjectPattern') {
      for (const part of node.properties) if (part.type === 'Property') tally(bag.names, keyOf(part) ?? 'length');
      bag.names.delete('length');
    } else if (node.type === 'ObjectExpression' && isTable(node)) {
      for (const part of node.properties) if (part.type === 'Property') addKey(bag, keyOf(part));
    }
  }
}

export function addConstant(bag: Bag, value: Primitive): void {
  if (typeof value === 'number') tally(bag.numbers, value);
  else if (typeof value === 'bigint') tally(bag.numbers, Number(value));
  else if (typeof value === 'string' && value.length <= MAX_STRING) tally(bag.strings, value);
}

export function addKey(bag: Bag, key: string | undefined): void {
  if (key === undefined || key === '*' || key === '__proto__' || key.startsWith('@@')) return;
  addConstant(bag, key);
  if (/^\d{1,9}$/.test(key)) addConstant(bag, Number(key));
}

function addName({ resolver }: Subject, bag: Bag, node: MemberExpression): void {
  const name = keyOf(node);
  if (name === undefined || PLUMBING.has(name) || /^(#|@@|\d)/.test(name) || isWritten(node)) return;
  if ((isCallee(node) && isBuiltinMethod(name)) || resolver.externalOf(node) !== undefined) return;
  tally(bag.names, name);
}

function patternOf({ resolver, fold }: Subject, node: AnyNode): string | undefined {
  if (node.type === 'Literal') return node.regex && `${node.regex.flags}/${node.regex.pattern}`;
  if (!isCall(node) || resolver.externalOf(node.callee) !== 'RegExp') return undefined;
  const [source, flags = ''] = node.arguments.map((argument) => fold(argument)?.value);
  if (typeof source !== 'string' || typeof flags !== 'string') return undefined;
  try {
    return `${new RegExp(source, flags).flags}/${source}`;
  } catch {
    return undefined;
  }
}

/** Directives, module names and the marks that compilers leave. */
function isNoise(node: AnyNode): boolean {
  if (node.type === 'ExpressionStatement') return node.directive !== undefined;
  if (node.type !== 'CallExpression' && node.type !== 'Literal') return false;
  if (specifierOf(node.type === 'Literal' ? parentOf(node)! : node) !== undefined) return true;
  return node.type === 'Literal' && node.value === '__esModule';
}

function isReport(node: AnyNode): boolean {
  return node.type === 'ThrowStatement' || (isCall(node) && REPORTS.test(lastNameOf(node.callee) ?? ''));
}

/** What `node` is compared with, by an operator or as a `case`. */
function counterpartOf(node: AnyNode): AnyNode | undefined {
  const parent = parentOf(node);
  if (parent?.type === 'BinaryExpression' && /^[=!<>]=|^[<>]$/.test(parent.operator)) {
    return parent.left === node ? parent.right : parent.left;
  }
  const owner = parent?.type === 'SwitchCase' ? parentOf(parent) : undefined;
  return owner?.type === 'SwitchStatement' ? owner.discriminant : undefined;
}

function isCompared(node: AnyNode): boolean {
  return counterpartOf(node) !== undefined;
}

/** Whether `node` is compared with something that passes `test`, directly or through a variable. */
function isComparedWith(node: AnyNode, test: (other: AnyNode) => boolean): boolean {
  const other = counterpartOf(node);
  if (!other) return false;
  const binding = bindingOf(other);
  return (binding ? valuesOf(binding) : [other]).some((value) => test(unwrap(value)));
}

function isTypeLabel(node: AnyNode): boolean {
  return isComparedWith(node, isTypeof);
}

function isCharacterCode(node: AnyNode, value: number): boolean {
  if (!Number.isInteger(value) || value < 0 || value > 0x10ffff) return false;
  if (isComparedWith(node, (other) => /^(charCodeAt|codePointAt)$/.test(methodOf(other) ?? ''))) return true;
  // A helper such as `isSpace(code)` is handed the code, so only its name tells.
  const other = counterpartOf(node);
  return value >= 9 && other?.type === 'Identifier' && /^(c|ch|cc|cp|char|code|charCode|codePoint)$/.test(other.name);
}

/** An object literal that holds data under a name, as opposed to options, a result or a set of methods. */
function isTable(node: AnyNode): boolean {
  if (node.type !== 'ObjectExpression') return false;
  const parent = parentOf(node);
  if (parent?.type === 'MemberExpression') return parent.computed;
  const binding = parent?.type === 'VariableDeclarator' ? bindingOf(parent.id) : undefined;
  if (binding?.reads.some(isLookedUp)) return true;
  const holdsData = node.properties.every((part) => part.type === 'Property' && !isFunction(part.value));
  return (
    holdsData && node.properties.length >= 8 && !node.properties.some((part) => 'shorthand' in part && part.shorthand)
  );
}

/** Whether `node` is the table in `table[key]` or `key in table`. */
export function isLookedUp(node: AnyNode): boolean {
  const parent = parentOf(node);
  if (parent?.type === 'BinaryExpression') return parent.operator === 'in' && parent.right === node;
  return parent?.type === 'MemberExpression' && parent.object === node && keyOf(parent) === undefined;
}
