import type { AnyNode } from 'acorn';
import type { Declaration, Parameter } from '../engine/model/facts.js';
import { isFunction } from '../engine/syntax/nodes.js';
import { attempt } from './attempt.js';
import type { Documentation } from './docs/jsdoc.js';
import type { Subject } from './subject.js';
import { nameOf, type Routine, routineAt } from './syntax/tree.js';

/**
 * Declares the functions that a wrapper or a factory makes on loading, as in `const add = curry((a, b) => …)`.
 * At run time they are all the wrapper's one inner function, whose own facts say nothing about any of them.
 */
export function declareWrapped(
  { loaders, resolver }: Subject,
  docs: Documentation,
  parametersOf: (routine: Routine) => readonly Parameter[],
): Declaration[] {
  /** The function that the last argument of `node` is, or itself wraps. */
  function innermostOf(node: AnyNode | undefined): Routine | undefined {
    if (node?.type === 'CallExpression') return innermostOf(node.arguments.at(-1));
    const target = resolver.resolve(node)?.node;
    return isFunction(target) ? routineAt(target) : undefined;
  }

  function declare(node: AnyNode, file: string): Declaration[] {
    if (node.type !== 'CallExpression' || isFunction(node.callee)) return [];
    const name = nameOf(node);
    if (name === '') return [];
    if (resolver.imported(node) || resolver.externalOf(node.callee)?.startsWith('Object.')) return [];
    const inner = innermostOf(node);
    const isWrapper = inner && (node.arguments.length === 1 || nameOf(inner.node) === name);
    const taken = isWrapper ? parametersOf(inner) : [];
    const { parameters: documented, returns, internal } = docs.describeProduct(node);
    // A factory may take a helper, whose parameters are not those of the product. The comment knows best.
    const agree = documented.length === taken.length;
    const parameters =
      documented.length === 0
        ? taken
        : documented.map((parameter, i) =>
            agree && !parameter.rest ? { ...parameter, used: taken[i]!.used } : parameter,
          );
    if (parameters.length === 0) return [];
    return [
      { kind: 'function', owner: '', name, file, overloads: [{ parameters, returns }], internal, abstract: false },
    ];
  }

  return [...loaders].flatMap(({ nodes, file }) =>
    nodes.flatMap((node) => attempt(() => declare(node, file.path), [])),
  );
}
