import type { AnyNode } from 'acorn';
import type { Facts } from '../../engine/model/facts.js';
import type { SourceFile } from '../../engine/model/source.js';
import {
  EQUALITIES,
  isCall,
  isFunction,
  isTypeof,
  lastNameOf,
  methodOf,
  ORDERINGS,
} from '../../engine/syntax/nodes.js';
import { attempt } from '../attempt.js';
import { isBuiltinMethod } from '../builtins.js';
import { bindingOf, valuesOf } from '../syntax/bindings.js';
import { excerptOf, nameOf, ownerOf, parentOf, type Routine } from '../syntax/tree.js';
import { type Condition, conditionAt } from './guards.js';
import { isGlobal, rootOf, type Sources, sourcesOf } from './sources.js';

export type ConstraintKind =
  | 'environment'
  | 'dependency'
  | 'pattern'
  | 'type'
  | 'call'
  | 'state'
  | 'string'
  | 'numeric'
  | 'equality'
  | 'presence'
  | 'reach';

export interface BranchExplanation {
  readonly condition: string;
  readonly constraint: ConstraintKind;
  /** What the user could supply to get past it. It is read after the condition. */
  readonly advice: string;
}

const MOST_NAMED = 3;

/** Why the branch whose node starts at `offset` may be hard to reach. For a missing `else`, pass the `if`'s offset. */
export function explainBranch(file: SourceFile, offset: number, facts: Facts): BranchExplanation | undefined {
  return attempt(() => {
    const condition = conditionAt(file, offset);
    if (!condition) return undefined;
    const [constraint, advice] = diagnose(condition, facts);
    return { condition: condition.text, constraint, advice };
  }, undefined);
}

function diagnose(condition: Condition, facts: Facts): [ConstraintKind, string] {
  const { nodes, form } = condition;
  const routine = namedRoutineOf(ownerOf(nodes[0]));
  const title = titleOf(routine);
  if (form === 'omitted') {
    const name = excerptOf(nodes[0]);
    const isLocal = nodes[0].type === 'Identifier' && !bindingOf(nodes[0])?.parameter;
    return [
      'presence',
      isLocal
        ? `Supply input to ${title} in which the value for ${name} is missing.`
        : `Call ${title} without ${name}.`,
    ];
  }
  if (form === 'reached') return ['reach', `Supply input that takes ${title} as far as this line.`];

  const sources = sourcesOf(nodes, routine);
  const { own, inputs, fields, environment, foreign } = sources;
  if (environment) {
    return [
      'environment',
      `It depends on ${excerptOf(environment)}, which no argument changes: set that in a test of your own.`,
    ];
  }
  if (foreign) {
    return [
      'dependency',
      `It depends on what ${excerptOf(foreign)} returns: mock that, or supply input that makes it true.`,
    ];
  }
  if (inputs.length === 0 && fields.length > 0) {
    const writers = writersOf(fields[0]!, routine, facts);
    const how = writers.length > 0 ? `, which ${listOf(writers)} can change` : '';
    return ['state', `It depends on this.${fields[0]}${how}: build an object that makes it true.${meaningsIn(own)}`];
  }
  const [kind, detail = meaningsIn(own)] = kindOf(condition, sources);
  const named = inputs.length > 0 ? ` (${listOf(inputs)})` : '';
  return [kind, `Supply input to ${title}${named} that makes it true.${detail}`];
}

/** The kind of a condition on the input, and a sentence on what decides it. */
function kindOf({ nodes, form }: Condition, { own, all }: Sources): [ConstraintKind, string?] {
  if (own.some(isTypeTest)) return ['type'];
  if (all.some(isMatch)) {
    const literal = all.find((node) => node.type === 'Literal' && node.regex);
    return literal ? ['pattern', ` The pattern is ${excerptOf(literal)}.`] : ['pattern'];
  }
  const call = own.filter(isCall).find((node) => !isGlobal(rootOf(node.callee)) && !isOfTheLanguage(node));
  if (call) return ['call', ` That is decided inside ${excerptOf(call.callee)}.`];

  const operators = own.flatMap((node) => (node.type === 'BinaryExpression' && !isFlagTest(node) ? node.operator : []));
  if (operators.some((operator) => ORDERINGS.has(operator))) return ['numeric'];
  const isCompared = form === 'no-label' || nodes.length > 1 || operators.some((operator) => operator !== 'in');
  if (!isCompared && !own.some((node) => /^(includes|startsWith|endsWith)$/.test(methodOf(node) ?? '')))
    return ['presence'];
  for (const node of all) {
    if (node.type === 'Literal' && typeof node.value === 'string') return ['string'];
    if (node.type === 'Literal' ? typeof node.value === 'number' : lastNameOf(node) === 'length') return ['numeric'];
  }
  return ['equality'];
}

/** Says what the function's own variables in a condition hold, where each keeps the value that it was declared with. */
function meaningsIn(own: readonly AnyNode[]): string {
  const meanings = own.flatMap((node) => {
    const binding = bindingOf(node);
    if (binding?.routine !== ownerOf(node) || binding.parameter || binding.writes.length !== 1) return [];
    if (parentOf(binding.writes[0]!)?.type !== 'VariableDeclarator') return [];
    return valuesOf(binding).flatMap((value) => (isFunction(value) ? [] : `${binding.name} is ${excerptOf(value)}`));
  });
  return meanings.length > 0 ? ` Here ${listOf(meanings)}.` : '';
}

/** The public methods of the same file that change a field. */
function writersOf(field: string, routine: Routine, facts: Facts): string[] {
  return facts.functions
    .filter(({ file, internal, effects }) => file === routine.file.path && !internal && effects.writes.includes(field))
    .flatMap(({ name }) => (/^[a-z]/.test(name) && name !== 'constructor' ? name : []));
}

/** A callback has no name, so the advice is about the function around it. */
function namedRoutineOf(routine: Routine): Routine {
  return nameOf(routine.node) === '' && routine.outer ? namedRoutineOf(routine.outer) : routine;
}

function titleOf({ node, outer }: Routine): string {
  const name = nameOf(node);
  if (!outer) return 'the module';
  if (name === 'constructor') return `new ${nameOf(outer.node)}`;
  return name === 'exports' || name === 'default' ? 'the exported function' : name;
}

function listOf(names: readonly string[]): string {
  return [...new Set(names)].slice(0, MOST_NAMED).join(', ');
}

function isTypeTest(node: AnyNode): boolean {
  if (node.type === 'BinaryExpression') return node.operator === 'instanceof';
  return isTypeof(node) || /^is(Array|Buffer|View)$/.test(methodOf(node) ?? '');
}

/** `range.test(version)` is no match if `range` was made by a class other than RegExp. */
function isMatch(node: AnyNode): boolean {
  return /^(test|exec|match|matchAll|search)$/.test(methodOf(node) ?? '') && isOfTheLanguage(node);
}

/** Whether `call` is of a built-in's method, as far as its name and the making of its receiver show. */
function isOfTheLanguage(call: AnyNode): boolean {
  if (!isCall(call) || call.callee.type !== 'MemberExpression' || !isBuiltinMethod(methodOf(call) ?? '')) return false;
  const { object } = call.callee;
  const binding = bindingOf(object);
  const isOwn = (value: AnyNode) =>
    value.type === 'ThisExpression' || (value.type === 'NewExpression' && !isGlobal(rootOf(value.callee)));
  return !(binding ? valuesOf(binding) : [object]).some(isOwn);
}

/** A comparison that asks only whether something is there, or is switched on. */
function isFlagTest({ operator, left, right }: AnyNode & { type: 'BinaryExpression' }): boolean {
  return (
    EQUALITIES.has(operator) &&
    [left, right].some((side) => /^(null|undefined|void 0|true|false)$/.test(excerptOf(side)))
  );
}
