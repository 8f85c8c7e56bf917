import type { AnyNode } from 'acorn';
import type { FunctionFacts } from '../../engine/model/facts.js';
import type { Type } from '../../engine/model/type.js';
import { type CallNode, isCall, keyOf } from '../../engine/syntax/nodes.js';
import { kindOf } from '../builtins.js';
import { classNameOf } from '../linking/entity.js';
import { obtain } from '../maps.js';
import type { Subject } from '../subject.js';
import { bindingOf, originOf } from '../syntax/bindings.js';
import { ownerOf, type Routine } from '../syntax/tree.js';
import { createExpressionTypes } from '../types/expressions.js';
import { membersOf } from '../types/union.js';
import type { Metric } from './metrics.js';

/** The metrics that one element of a constraint counts towards. */
export type Classify = (node: AnyNode, role: 'constants' | 'variables' | 'calls') => Metric[];

const FRACTIONAL = /^((Number\.)?parseFloat|Math\.(?!floor|ceil|round|trunc|sign|abs|min|max|imul|clz32).*)$/;

const BY_KIND: Readonly<Record<string, Metric>> = {
  number: 'integers',
  boolean: 'integers',
  bigint: 'integers',
  string: 'strings',
  Path: 'strings',
  null: 'nulls',
  undefined: 'nulls',
  array: 'arrays',
};

export function createClassifier(subject: Subject, factsOf: (routine: Routine) => FunctionFacts | undefined): Classify {
  const { graph, resolver, fold } = subject;
  const types = createExpressionTypes(subject);

  /** What `node` may be, the likeliest first: for a parameter and its properties, by the facts. */
  function typesOf(node: AnyNode): readonly Type[] {
    const parameter = bindingOf(node)?.parameter;
    const origin = parameter && originOf(parameter);
    if (origin?.from.type === 'Argument') {
      const known = factsOf(origin.from.of)?.parameters[origin.from.index];
      const whole = known ? [known.declared, known.used].flatMap(membersOf) : [];
      return known?.rest ? [{ kind: 'array', of: known.used }] : origin.path.reduce(partsOf, whole);
    }
    const own = membersOf(types.typeOf(node));
    return node.type === 'MemberExpression' ? [...own, ...partsOf(typesOf(node.object), keyOf(node))] : own;
  }

  function typeMetric(node: AnyNode): Metric {
    const value = fold(node)?.value;
    if (typeof value === 'number' && !Number.isInteger(value)) return 'floats';
    if (isCall(node) && FRACTIONAL.test(graph.callAt(node).external ?? '')) return 'floats';
    const kinds = typesOf(node).flatMap((type) => (type.kind === 'named' ? 'object' : (kindOf(type) ?? [])));
    const kind = kinds.find((candidate) => BY_KIND[candidate] !== 'nulls') ?? (fold(node) && kinds[0]);
    return kind === undefined ? 'unknown' : (BY_KIND[kind] ?? 'objects');
  }

  function homeOf(routine: Routine): unknown {
    const receiver = resolver.receiverOf(routine);
    return classNameOf(receiver) ? receiver : routine.outer ? homeOf(routine.outer) : routine.file;
  }

  function callMetric(node: CallNode): Metric {
    const { targets, receiver } = graph.callAt(node);
    if (targets.length === 0) return 'externalCalls';
    const isInner = receiver?.type === 'ThisExpression' || homeOf(targets[0]!) === homeOf(ownerOf(node));
    return isInner ? 'innerCalls' : 'interCalls';
  }

  const known = new Map<AnyNode, Metric[]>();
  return (node, role) =>
    obtain(known, node, () => [role, typeMetric(node), ...(isCall(node) ? [callMetric(node)] : [])]);
}

function partsOf(types: readonly Type[], key: string | undefined): readonly Type[] {
  return types.flatMap((type) => {
    if (type.kind === 'array') return key === undefined || /^\d+$/.test(key) ? membersOf(type.of) : [];
    const part =
      type.kind === 'object' ? (type.fields.find(({ name }) => name === key)?.type ?? type.index) : undefined;
    return part ? membersOf(part) : [];
  });
}
