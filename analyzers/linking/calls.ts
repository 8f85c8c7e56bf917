import type { AnyNode } from 'acorn';
import { type CallNode, constructorOf, isClass, isFunction, keyOf, unwrap } from '../../engine/syntax/nodes.js';
import { isBuiltinMethod } from '../builtins.js';
import { append, obtain } from '../maps.js';
import { type Routine, routineAt } from '../syntax/tree.js';
import type { Entity } from './entity.js';
import type { Resolver } from './resolver.js';

/** A call with `.call`, `.apply` and `super` seen through. */
export interface Call {
  /** The subject's functions and classes that it may run. */
  readonly targets: readonly Routine[];
  /** Whether the targets were chosen by the method's name alone. */
  readonly guessed: boolean;
  /** `parseInt`, `Array.prototype.slice`, `node:fs.readFile`. */
  readonly external: string | undefined;
  readonly method: string | undefined;
  readonly receiver: AnyNode | undefined;
  readonly args: readonly AnyNode[];
  /** The list that `.apply` spreads. */
  readonly spread: AnyNode | undefined;
}

/** A method name that more classes than this share says nothing about which one is meant. */
const MAX_GUESSES = 3;

export class CallGraph {
  private readonly calls = new Map<CallNode, Call>();
  private readonly methods = new Map<string, Routine[]>();

  constructor(
    readonly resolver: Resolver,
    routines: readonly Routine[],
  ) {
    const holders = new Set(routines.map(({ node }) => resolver.entityAt(node).holder));
    for (const holder of holders) {
      if (!holder?.instanceOf && !holder?.serves) continue;
      for (const name of holder.members.keys()) {
        const method = routineAt(resolver.member(holder, name)?.node);
        if (method && !isBuiltinMethod(name)) append(this.methods, name, method);
      }
    }
  }

  callAt(node: CallNode): Call {
    return obtain(this.calls, node, () => this.read(node));
  }

  /** The function that takes the arguments of `routine`: for a class, its constructor or the one that it inherits. */
  bodyOf(routine: Routine): Routine | undefined {
    const seen = new Set<AnyNode>();
    let node: AnyNode | undefined = routine.node;
    while (isClass(node) && !seen.has(node)) {
      seen.add(node);
      node = constructorOf(node) ?? this.resolver.resolve(node.superClass)?.node;
    }
    return isFunction(node) ? routineAt(node) : undefined;
  }

  private read(node: CallNode): Call {
    let callee = unwrap(node.callee);
    let args: readonly AnyNode[] = node.arguments;
    let receiver: AnyNode | undefined = callee.type === 'MemberExpression' ? callee.object : undefined;
    let spread: AnyNode | undefined;
    const via = callee.type === 'MemberExpression' ? keyOf(callee) : undefined;
    if (receiver && (via === 'call' || via === 'apply')) {
      callee = unwrap(receiver);
      receiver = args[0];
      spread = via === 'apply' ? args[1] : undefined;
      args = via === 'call' ? args.slice(1) : [];
    }
    let entity: Entity | undefined = this.resolver.resolve(callee);
    if (callee.type === 'Super') [entity, receiver] = [entity?.instanceOf, callee];
    if (node.type === 'NewExpression') receiver = undefined;
    const external = entity?.external;
    const method = callee.type === 'MemberExpression' ? keyOf(callee) : /\.prototype\.(\w+)$/.exec(external ?? '')?.[1];
    const known = entity?.node?.type === 'Program' ? undefined : routineAt(entity?.node);
    const guesses = (!known && !external && this.methods.get(method ?? '')) || [];
    const targets = known ? [known] : guesses.length <= MAX_GUESSES ? guesses : [];
    return { targets, guessed: !known, external, method, receiver, args, spread };
  }
}
