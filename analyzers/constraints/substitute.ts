import type { AnyNode } from 'acorn';
import { isCall, isClass, isFunction, keyOf } from '../../engine/syntax/nodes.js';
import { bindingOf } from '../syntax/bindings.js';
import { childrenOf, excerptOf, isCallee, parentOf } from '../syntax/tree.js';
import type { Classify } from './elements.js';
import type { Guard, Step } from './graph.js';
import type { Metric } from './metrics.js';
import { operand, oppositeOf, type Phrase, splice } from './wording.js';

/** An expression over the function's inputs, and the metrics that its elements count towards. */
export interface Term extends Phrase {
  readonly marks: readonly Metric[];
}

/** A value longer than this is not substituted: `x = x * x` doubles it with each line. */
const MAX_TEXT = 400;
const UNDEFINED: Term = { text: 'undefined', compound: false, marks: ['constants', 'nulls'] };
const TRUE: readonly Metric[] = ['constants', 'integers'];
const ONE: Term = { text: '1', compound: false, marks: ['constants', 'integers'] };

/** Symbolic execution of one path: direct assignments are substituted, and what calls change is not seen. */
export class PathState {
  /** Whether a value was too long to substitute. */
  cut = false;
  /** By a variable's binding, or by the text of a chain of properties. */
  private readonly values = new Map<unknown, Term>();
  /** The values of the assignments, updates and choices that have been evaluated. */
  private readonly results = new Map<AnyNode, Term>();

  constructor(private readonly classify: Classify) {}

  apply(step: Step): void {
    if (step.kind === 'forget') this.assign(step.target, undefined);
    else if (step.kind === 'choose') this.results.set(step.node, this.termOf(step.arm));
    else {
      const { node } = step;
      if (node.type === 'VariableDeclarator') this.assign(node.id, node.init ? this.termOf(node.init) : UNDEFINED);
      else if (node.type === 'AssignmentPattern') this.assign(node.left, this.termOf(node.right));
      else if (node.type === 'UpdateExpression') {
        const old = this.termOf(node.argument);
        const value = combine(old, node.operator[0]!, ONE);
        this.results.set(node, node.prefix ? value : old);
        this.assign(node.argument, value);
      } else if (node.type === 'AssignmentExpression') {
        const right = this.termOf(node.right);
        const value =
          node.operator === '=' ? right : combine(this.termOf(node.left), node.operator.slice(0, -1), right);
        this.results.set(node, value);
        this.assign(node.left, value);
      }
    }
  }

  constraintOf(guard: Guard): Term {
    const { node, holds } = guard;
    if (guard.kind === 'exception') return { text: 'an exception is thrown', compound: true, marks: ['exceptions'] };
    const opposite = guard.kind === 'truthy' && !holds ? oppositeOf(node) : undefined;
    if (opposite && 'left' in node) return combine(this.termOf(node.left), opposite, this.termOf(node.right));
    const term = this.termOf(node);
    switch (guard.kind) {
      case 'truthy': {
        // CP4SE reads a test that compares nothing as a comparison with `true`.
        const marks = oppositeOf(node) ? term.marks : [...term.marks, ...TRUE];
        return holds ? { ...term, marks } : { ...term, marks, text: `!${operand(term)}` };
      }
      case 'case':
        return combine(term, holds ? '===' : '!==', this.termOf(guard.label));
      case 'missing':
        return combine(term, holds ? '===' : '!==', UNDEFINED);
      case 'nullish':
        return combine(term, holds ? '==' : '!=', { ...UNDEFINED, text: 'null' });
      case 'more':
        return { ...term, marks: [...term.marks, ...TRUE], text: `${operand(term)} has ${holds ? 'more' : 'no more'}` };
    }
  }

  private assign(target: AnyNode, value: Term | undefined): void {
    if (target.type === 'Identifier' || target.type === 'MemberExpression') {
      const key = this.slotOf(target);
      const isTooLong = value !== undefined && value.text.length > MAX_TEXT;
      this.cut ||= isTooLong;
      if (value && !isTooLong && key !== undefined) this.values.set(key, value);
      else this.values.delete(key);
    } else if (target.type === 'ObjectPattern') {
      for (const part of target.properties) {
        const key = part.type === 'Property' ? keyOf(part) : undefined;
        const selected =
          value && key !== undefined ? { ...value, text: `${operand(value)}.${key}`, compound: false } : undefined;
        this.assign(part.type === 'Property' ? part.value : part, selected);
      }
    } else if (target.type === 'AssignmentPattern') this.assign(target.left, undefined);
    else for (const child of childrenOf(target)) this.assign(child, undefined);
  }

  /** A property is known by the text of its object after substitution, so an alias finds it too. */
  private slotOf(node: AnyNode): unknown {
    if (node.type === 'Identifier') return bindingOf(node) ?? node.name;
    if (node.type !== 'MemberExpression' || keyOf(node) === undefined) return undefined;
    return `${this.termOf(node.object).text}.${keyOf(node)}`;
  }

  private termOf(node: AnyNode): Term {
    const result = this.results.get(node);
    if (result) return result;
    if (node.type === 'ChainExpression') return this.termOf(node.expression);
    if (node.type === 'SequenceExpression') return this.termOf(node.expressions.at(-1)!);
    if (isFunction(node) || isClass(node)) return this.leaf(node, 'constants', '(…) => …');
    if (node.type === 'Literal') return this.leaf(node, 'constants');
    if (node.type === 'ThisExpression') return this.leaf(node, 'variables');
    if (node.type === 'Identifier') {
      const isConstant = /^(undefined|NaN|Infinity)$/.test(node.name);
      return this.values.get(this.slotOf(node)) ?? this.leaf(node, isConstant ? 'constants' : 'variables');
    }
    const parts = childrenOf(node).map((child) => [child, this.termOf(child)] as const);
    let marks = parts.flatMap(([child, term]) => (isPlace(child) ? [] : term.marks));
    if (node.type === 'MemberExpression' && !isCallee(node)) {
      const object = parts[0]![1];
      const stored = keyOf(node) === undefined ? undefined : this.values.get(`${object.text}.${keyOf(node)}`);
      if (stored) return stored;
      // A property of a variable takes that variable's place.
      if (object.marks.length === 2 && object.marks[0] === 'variables') marks = marks.slice(2);
      marks = [...this.classify(node, 'variables'), ...marks];
    } else if (isCall(node)) marks = [...this.classify(node, 'calls'), ...marks];
    else if (marks.length === 0 && /^(Array|Object)Expression|TemplateLiteral$/.test(node.type)) {
      marks = this.classify(node, 'constants');
    }
    return { ...splice(node, parts), marks };
  }

  private leaf(node: AnyNode, role: 'constants' | 'variables', text = excerptOf(node, MAX_TEXT)): Term {
    return { text, compound: false, marks: this.classify(node, role) };
  }
}

/** Whether `node` only says where a called function is: `f` in `f()`, `this` in `this.f()`, `Math` in `Math.abs()`. */
function isPlace(node: AnyNode): boolean {
  if (node.type === 'Identifier' && isCallee(node)) return true;
  const parent = parentOf(node);
  if (parent?.type !== 'MemberExpression' || parent.object !== node || !isCallee(parent)) return false;
  return node.type === 'ThisExpression' || (node.type === 'Identifier' && !bindingOf(node));
}

function combine(left: Term, operator: string, right: Term): Term {
  return {
    text: `${operand(left)} ${operator} ${operand(right)}`,
    compound: true,
    marks: [...left.marks, ...right.marks],
  };
}
