import type { AnyNode } from 'acorn';
import type { Parameter } from '../../engine/model/facts.js';
import { UNKNOWN } from '../../engine/model/type.js';
import { isFunction } from '../../engine/syntax/nodes.js';
import { classNameOf, isConstructor } from '../linking/entity.js';
import { obtain } from '../maps.js';
import type { Subject } from '../subject.js';
import { nameOf, type Routine } from '../syntax/tree.js';
import type { ExpressionTypes } from '../types/expressions.js';
import { createClassMatcher } from './classes.js';
import { conclude } from './conclude.js';
import { Survey } from './survey.js';
import { Usage } from './usage.js';

/** Settings share the names of their fields with the class that they set up, without being an instance of it. */
const OPTIONS = /^(opt(ion)?s?|config|settings)$/i;

/** Gives the parameters of a function or class with what they are used as. None has a declared type yet. */
export function createParameterReader(subject: Subject, types: ExpressionTypes): (routine: Routine) => Parameter[] {
  const survey = new Survey(subject, types);
  const classesWith = createClassMatcher(subject);
  const known = new Map<Routine, Parameter[]>();

  function read(routine: Routine): Parameter[] {
    const body = subject.graph.bodyOf(routine);
    if (!body || !isFunction(body.node)) return [];
    const { params } = body.node;
    const entity = subject.resolver.entityAt(routine.node);
    const isMethod = !isConstructor(entity) && nameOf(body.node) !== 'constructor';
    const peer = isMethod ? classNameOf(subject.resolver.receiverOf(body)) : undefined;
    const { positions, list } = survey.argumentsOf(body);
    const elements = list && new Usage((usage) => survey.takeElements(list, usage));
    const isWalked = list !== undefined && params.at(-1)?.type !== 'RestElement';
    return [...positions, ...(elements ? [elements] : [])].map((usage, index) => {
      const rest = usage === elements;
      // A walk over `arguments` takes in the named ones too.
      if (isWalked) usage.flowInto(elements, 0.6);
      const name = parameterName(params[index]) ?? (rest ? 'args' : `arg${index}`);
      const { type, optional } = conclude(usage, classesWith, OPTIONS.test(name) ? undefined : peer);
      return { name, declared: UNKNOWN, used: type, optional: optional || rest || index >= params.length, rest };
    });
  }

  return (routine) => obtain(known, routine, () => read(routine));
}

function parameterName(node: AnyNode | undefined): string | undefined {
  if (node?.type === 'AssignmentPattern') return parameterName(node.left);
  if (node?.type === 'RestElement') return parameterName(node.argument);
  if (node?.type === 'ObjectPattern') return 'options';
  return node?.type === 'Identifier' ? node.name : undefined;
}
