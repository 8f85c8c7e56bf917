import type { AnyNode } from 'acorn';
import type { Effects } from '../../engine/model/facts.js';
import { type CallNode, isCall, isClass, isFunction, keyOf } from '../../engine/syntax/nodes.js';
import { attempt } from '../attempt.js';
import { definitionsOf } from '../linking/entity.js';
import { accessorKindOf } from '../linking/resolver.js';
import { append } from '../maps.js';
import type { Subject } from '../subject.js';
import { bindingOf } from '../syntax/bindings.js';
import { excerptOf, isCallee, isWritten, ownerOf, parentOf, type Routine, routineAt } from '../syntax/tree.js';
import { createRoots, into, type Root } from './roots.js';

interface Summary {
  readonly reads: Set<string>;
  readonly writes: Set<string>;
  readonly writesArguments: Set<number>;
  writesModule: boolean;
  cause?: Cause;
  readonly calls: Set<Routine>;
}

/** Kept as parts, since only the first cause of each function is ever put into words. */
type Cause = readonly [verb: string, what: AnyNode];

interface Edge {
  readonly caller: Routine;
  readonly cause: Cause;
  readonly receiver: readonly Root[];
  readonly args: readonly (readonly Root[])[];
}

export interface Purity {
  effectsOf(routine: Routine): Effects;
  calleesOf(routine: Routine): ReadonlySet<Routine>;
}

const MUTATORS =
  /^(push|pop|shift|unshift|splice|sort|reverse|fill|copyWithin|add|delete|clear|set|set(UTC)?(FullYear|Month|Date|Hours|Minutes|Seconds|Milliseconds|Time)|on|once|off|(add|remove|prepend)Listener|removeAllListeners|write\w*)$/;
const WRITES_FIRST_ARGUMENT =
  /^(Object|Reflect)\.(assign|definePropert(y|ies)|setPrototypeOf|freeze|seal|set|deleteProperty)$/;

/** Finds each function's own effects, then carries them from callees to callers until nothing changes. */
export function analyzePurity(subject: Subject): Purity {
  const { routines, loaders, graph, resolver } = subject;
  const rootsOf = createRoots(subject);
  const summaries = new Map(routines.map((routine) => [routine, createSummary()]));
  const callers = new Map<Routine, Edge[]>();
  const changed = new Set<Routine>(routines);

  function add<T>(routine: Routine, set: Set<T>, item: T): void {
    if (!set.has(item)) changed.add(routine);
    set.add(item);
  }

  function read(root: Root, field: string): void {
    if (root.kind === 'receiver') add(root.of, summaries.get(root.of)!.reads, root.field ?? field);
  }

  /** Notes that code in `routine` changes the property `field` of an object that has `root`. */
  function write(routine: Routine, root: Root, field: string | undefined, cause: Cause): void {
    // A library's body that runs again makes a new library. Where a pattern stopped matching is not worth a reload.
    if (root.kind === 'module' && (root.of === routine || field === 'lastIndex')) return;
    const owner = root.kind === 'module' ? routine : root.of;
    // To the caller of a closure, what the closure keeps is the state of the object that it belongs to.
    if (owner !== routine && !loaders.has(owner)) {
      const closure = summaries.get(routine)!;
      add(routine, closure.writes, ('field' in root ? root.field : field) ?? '*');
      closure.cause ??= cause;
    }
    if (root.kind === 'variable') return;
    const summary = summaries.get(owner)!;
    summary.cause ??= cause;
    if (root.kind === 'receiver') add(owner, summary.writes, root.field ?? field ?? '*');
    else if (root.kind === 'argument') add(owner, summary.writesArguments, root.index);
    else if (!summary.writesModule) {
      summary.writesModule = true;
      changed.add(owner);
    }
  }

  function connect(target: Routine, edge: Edge): void {
    append(callers, target, edge);
    summaries.get(edge.caller)!.calls.add(target);
  }

  function visitCall(caller: Routine, node: CallNode): void {
    const { targets, external, method, receiver, args } = graph.callAt(node);
    const cause: Cause = [node.type === 'NewExpression' ? 'calls new' : 'calls', node.callee];
    const roots = receiver ? rootsOf(receiver) : [];
    for (const target of targets) connect(target, { caller, cause, receiver: roots, args: args.map(rootsOf) });
    const isMutator = MUTATORS.test(method ?? '') && (external === undefined || external.includes('.prototype.'));
    if (targets.length === 0 && isMutator) for (const root of roots) write(caller, root, undefined, cause);
    if (args[0] && WRITES_FIRST_ARGUMENT.test(external ?? '')) {
      for (const root of rootsOf(args[0])) write(caller, root, undefined, cause);
    }
    // A function that is handed over is presumably called.
    for (const argument of args) {
      const callback = isFunction(argument) ? undefined : resolver.resolve(argument)?.node;
      if (isFunction(callback)) connect(routineAt(callback)!, { caller, cause, receiver: [], args: [] });
    }
  }

  function visit(routine: Routine, node: AnyNode): void {
    const self: Root = { kind: 'receiver', of: routine };
    if (isCall(node)) visitCall(routine, node);
    else if (node.type === 'MemberExpression') {
      const key = keyOf(node);
      const roots = rootsOf(node.object);
      const written = isWritten(node);
      const parent = parentOf(node);
      const cause: Cause = [
        parent?.type === 'UnaryExpression' ? 'deletes' : written ? 'assigns' : 'runs the getter',
        node,
      ];
      const holder = key === undefined ? undefined : resolver.resolve(node.object);
      const definitions = holder ? definitionsOf(holder, key!) : [];
      const accessor = definitions.slice(0, 2).find((found) => accessorKindOf(found) === (written ? 'set' : 'get'));
      if (accessor) connect(routineAt(accessor)!, { caller: routine, cause, receiver: roots, args: [] });
      else if (written) for (const root of roots) write(routine, root, key, cause);
      const isReplaced = written && parent?.type === 'AssignmentExpression' && parent.operator === '=';
      if (!accessor && !isReplaced && !isCallee(node)) for (const root of roots) read(root, key ?? '*');
    } else if (node.type === 'Identifier' && isWritten(node)) {
      const binding = bindingOf(node);
      if (binding?.routine === routine) return;
      const isShared = !binding || loaders.has(binding.routine);
      const root: Root = isShared
        ? { kind: 'module', of: binding?.routine }
        : { kind: 'variable', of: binding.routine, field: node.name };
      write(routine, root, undefined, ['assigns', node]);
    } else if (node.type === 'VariableDeclarator' && node.id.type === 'ObjectPattern' && node.init) {
      for (const part of node.id.properties) {
        for (const root of rootsOf(node.init)) read(root, (part.type === 'Property' && keyOf(part)) || '*');
      }
    } else if (node.type === 'PropertyDefinition' && !node.static) {
      write(routine, self, keyOf(node), ['initialises', node]);
    } else if (isFunction(node) && !isClass(routine.node)) {
      const inner = routineAt(node)!;
      const isMethod = resolver.entityAt(node).holder !== undefined || parentOf(node)?.type === 'ReturnStatement';
      // A method that is only defined here does not run here.
      if (isMethod) summaries.get(routine)!.calls.add(inner);
      else connect(inner, { caller: routine, cause: ['runs', node], receiver: [], args: [] });
    }
  }

  for (const routine of routines) {
    attempt(() => {
      for (const node of routine.nodes) visit(routine, node);
    }, undefined);
    const body = graph.bodyOf(routine);
    if (!body || !isFunction(body.node) || body === routine) continue;
    const args = body.node.params.map((_, index): Root[] => [{ kind: 'argument', of: routine, index }]);
    connect(body, { caller: routine, cause: ['', body.node], receiver: [{ kind: 'receiver', of: routine }], args });
  }

  for (const callee of changed) {
    changed.delete(callee);
    const summary = summaries.get(callee)!;
    for (const edge of callers.get(callee) ?? []) {
      const { caller, receiver, args } = edge;
      const cause = edge.cause[0] === '' || edge.cause[0] === 'runs' ? (summary.cause ?? edge.cause) : edge.cause;
      if (summary.writesModule) write(caller, { kind: 'module' }, undefined, cause);
      for (const root of receiver) {
        for (const field of summary.reads) read(root, field);
        for (const field of summary.writes) write(caller, into(root, field), field, cause);
      }
      for (const index of summary.writesArguments) {
        for (const root of args[index] ?? []) write(caller, root, undefined, cause);
      }
    }
  }

  return {
    calleesOf: (routine) => summaries.get(routine)!.calls,
    effectsOf(routine) {
      const { reads, writes, writesArguments, writesModule, cause } = summaries.get(routine)!;
      return {
        reads: [...reads].sort(),
        writes: [...writes].sort(),
        writesArguments: [...writesArguments].sort((a, b) => a - b),
        writesModule,
        ...(cause && { reason: reasonOf(cause) }),
      };
    },
  };
}

function createSummary(): Summary {
  return { reads: new Set(), writes: new Set(), writesArguments: new Set(), writesModule: false, calls: new Set() };
}

function reasonOf([verb, node]: Cause): string {
  const line = ownerOf(node).file.locate(node.start)?.line;
  const what = node.type === 'PropertyDefinition' ? `this.${keyOf(node) ?? '[…]'}` : excerptOf(node, 40);
  return `${verb} ${what}${line === undefined ? '' : ` on line ${line}`}`;
}
