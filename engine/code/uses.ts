import { traitsOf } from '../model/operation.js';
import type { Sequence, Statement } from '../model/sequence.js';
import type { Assertion, Step } from '../model/test-case.js';
import { childrenOf, isNode, type Node, type Value, walk } from '../model/value.js';

export interface Use {
  readonly index: number;
  /** Evaluated later or more than once: inside a callback, a generator or a loop. */
  readonly deferred: boolean;
}

/** The earlier results that `statement` reads, in the order in which JavaScript evaluates them. */
export function usesOf({ receiver, args, repeat, operation }: Statement): Use[] {
  const uses: Use[] = [];
  const visit = (value: Value, deferred: boolean): void => {
    if (!isNode(value)) return;
    if (value.kind === 'ref') uses.push({ index: value.index, deferred });
    for (const child of childrenOf(value)) {
      visit(child, deferred || value.kind === 'callback' || value.kind === 'iterator');
    }
  };
  if (receiver !== undefined) uses.push({ index: receiver, deferred: repeat !== undefined });
  for (const arg of args) visit(arg, repeat !== undefined || operation.kind === 'subclass');
  return uses;
}

/** The results that `assertions` read, each as often as it is read. */
export function observedBy(assertions: readonly Assertion[]): number[] {
  return assertions.flatMap(({ observation, expected }) => {
    const indexes = [observation.root];
    if ('index' in expected) indexes.push(expected.index);
    if (expected.kind === 'equal') indexes.push(...nodesIn([expected.value], 'ref').map(({ index }) => index));
    return indexes;
  });
}

export function nodesIn<Kind extends Node['kind']>(values: readonly Value[], kind: Kind): (Node & { kind: Kind })[] {
  const found: (Node & { kind: Kind })[] = [];
  for (const value of values) {
    walk(value, (node) => {
      if (isNode(node) && node.kind === kind) found.push(node as Node & { kind: Kind });
    });
  }
  return found;
}

export function takesDone({ args }: Statement): boolean {
  const last = args.at(-1);
  return isNode(last) && last.kind === 'done';
}

export function isAwaited(statement: Statement, step: Step | undefined): boolean {
  const { operation } = statement;
  if (operation.kind === 'await' || operation.kind === 'wait') return true;
  if (statement.held) return false;
  if (operation.kind === 'event' || (operation.kind === 'iterate' && operation.async)) return true;
  return step?.awaited === true || takesDone(statement);
}

/** Whether it is an expression with a result worth naming. */
export function hasResult({ operation, repeat }: Statement): boolean {
  return repeat === undefined && traitsOf(operation).hasResult;
}

export function usesFiles(sequence: Sequence): boolean {
  return sequence.some(({ args }) => nodesIn(args, 'file').length > 0);
}
