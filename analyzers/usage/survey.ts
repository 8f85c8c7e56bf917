import type { AnyNode, Identifier } from 'acorn';
import { isFunction, keyOf } from '../../engine/syntax/nodes.js';
import { type Entity, lineageOf } from '../linking/entity.js';
import { accessorKindOf } from '../linking/resolver.js';
import { append, obtain } from '../maps.js';
import type { Subject } from '../subject.js';
import { type Binding, bindingOf, isArguments } from '../syntax/bindings.js';
import { binderOf, parentOf, type Routine, routineAt } from '../syntax/tree.js';
import { reachOf, versionAt, versionsOf } from '../syntax/versions.js';
import type { ExpressionTypes } from '../types/expressions.js';
import { follow } from './follow.js';
import { noteDefault } from './operators.js';
import { LIKELY, Usage } from './usage.js';

/** The arguments of a function: those that it names or indexes, and those that it walks over. */
export interface Arguments {
  readonly positions: Usage[];
  /** The usage of the whole list, if there is a rest parameter or a walk over `arguments`. */
  list?: Usage;
}

const MAX_ALIASES = 16;
const MAX_POSITION = 12;

/** Holds the usage of each variable, parameter and field, made when first asked for. */
export class Survey {
  private readonly variables = new Map<Binding, Map<Identifier | undefined, Usage>>();
  private readonly argumentLists = new Map<Routine, Arguments>();
  private readonly fields = new Map<Entity, Map<string, Usage>>();
  /** Where each property is read, by its name. */
  private readonly readers = new Map<string, AnyNode[]>();
  private readonly fieldReaders = new Map<string, Map<Entity, AnyNode[]>>();
  private readonly argumentsReaders = new Map<Routine, AnyNode[]>();

  constructor(
    readonly subject: Subject,
    readonly types: ExpressionTypes,
  ) {
    for (const routine of subject.routines) {
      for (const node of routine.nodes) {
        if (isArguments(node)) append(this.argumentsReaders, binderOf(routine), node);
        else if (node.type === 'MemberExpression') append(this.readers, keyOf(node) ?? '', node);
        else if (node.type === 'VariableDeclarator' && node.id.type === 'ObjectPattern') {
          for (const part of node.id.properties)
            if (part.type === 'Property') append(this.readers, keyOf(part) ?? '', node);
        }
      }
    }
  }

  argumentsOf(routine: Routine): Arguments {
    const known = this.argumentLists.get(routine);
    if (known) return known;
    const result: Arguments = { positions: [] };
    this.argumentLists.set(routine, result);
    for (const parameter of isFunction(routine.node) ? routine.node.params : []) {
      const usage = new Usage((found) => this.bind(parameter, found));
      if (parameter.type === 'RestElement') result.list = usage;
      else result.positions.push(usage);
    }
    for (const node of this.argumentsReaders.get(routine) ?? []) {
      const parent = parentOf(node)!;
      const key = parent.type === 'MemberExpression' && parent.object === node ? keyOf(parent) : undefined;
      if (key === undefined) {
        result.list ??= new Usage();
        result.list.flowInto(new Usage((found) => follow(this, node, found)));
      } else if (Number(key) <= MAX_POSITION) {
        while (result.positions.length <= Number(key)) result.positions.push(new Usage());
        result.positions[Number(key)]!.flowInto(new Usage((found) => follow(this, parent, found)));
      }
    }
    return result;
  }

  /** The usage of what is passed to `routine` at `index`. */
  argument(routine: Routine, index: number): Usage | undefined {
    const body = this.subject.graph.bodyOf(routine);
    if (!body) return undefined;
    const { positions, list } = this.argumentsOf(body);
    return positions[index] ?? (list && new Usage((found) => this.takeElements(list, found)));
  }

  /** Makes `usage` that of an element of `list`. */
  takeElements(list: Usage, usage: Usage): void {
    const lists = new Set([list]);
    for (const part of lists) {
      usage.flowInto(part.surveyed().element);
      usage.flowInto(part.entry);
      for (const next of part.flows.keys()) if (lists.size < MAX_ALIASES) lists.add(next);
    }
  }

  /** Notes that a value with `usage` is assigned to `target`, a pattern or a property. */
  bind(target: AnyNode, usage: Usage): void {
    switch (target.type) {
      case 'Identifier':
        usage.flowInto(this.variable(target));
        break;
      case 'AssignmentPattern':
        noteDefault(this, target.right, usage);
        this.bind(target.left, usage);
        break;
      case 'RestElement':
        this.bind(target.argument, usage);
        break;
      case 'VariableDeclaration':
        this.bind(target.declarations[0]!.id, usage);
        break;
      case 'ObjectPattern':
        for (const part of target.properties) {
          const key = part.type === 'Property' ? keyOf(part) : undefined;
          if (part.type === 'RestElement') this.bind(part, usage);
          else this.bind(part.value, key === undefined ? usage.entries() : usage.field(key));
        }
        break;
      case 'ArrayPattern':
        usage.vote('array', LIKELY);
        for (const part of target.elements)
          if (part) this.bind(part, part.type === 'RestElement' ? usage : usage.elements());
        break;
      case 'MemberExpression': {
        const holder = this.subject.resolver.resolve(target.object);
        const key = keyOf(target);
        if (key === undefined) this.store(target.object, usage);
        else if (holder) usage.flowInto(this.field(holder, key), 0.8);
        break;
      }
    }
  }

  /** Notes that a value with `usage` is put into the collection `container`, to be used as its elements are. */
  store(container: AnyNode, usage: Usage): void {
    const element = new Usage((found) => {
      const list = new Usage();
      this.bind(container, list);
      this.takeElements(list, found);
    });
    usage.flowInto(element, 0.7);
  }

  /** The usage of a property of `holder`, over all the code that reads it from `holder` or its relatives. */
  field(holder: Entity, name: string): Usage {
    const fields = obtain(this.fields, holder, () => new Map<string, Usage>());
    const survey = (usage: Usage) => {
      const setter = lineageOf(holder)
        .flatMap((entity) => entity.members.get(name)?.slice(0, 2) ?? [])
        .find((definition) => accessorKindOf(definition) === 'set');
      if (setter) usage.flowInto(this.argument(routineAt(setter)!, 0));
      const readers = this.readersOf(name);
      for (const node of new Set(lineageOf(holder).flatMap((entity) => readers.get(entity) ?? []))) {
        if (node.type === 'VariableDeclarator') {
          const whole = new Usage();
          this.bind(node.id, whole);
          usage.flowInto(whole.fields.get(name));
        } else follow(this, node, usage);
      }
    };
    return obtain(fields, name, () => new Usage(survey));
  }

  /** A read from a subclass counts for its ancestors too, as it may be of a field that they set. */
  private readersOf(name: string): Map<Entity, AnyNode[]> {
    return obtain(this.fieldReaders, name, () => {
      const byHolder = new Map<Entity, AnyNode[]>();
      for (const node of this.readers.get(name) ?? []) {
        const source = node.type === 'MemberExpression' ? node.object : 'init' in node ? node.init : undefined;
        const holder = this.subject.resolver.resolve(source);
        for (const entity of holder ? lineageOf(holder) : []) {
          if (!entity.instanceOf?.external) append(byHolder, entity, node);
        }
      }
      return byHolder;
    });
  }

  /** The usage of the value that `write` gives its variable. */
  private variable(write: Identifier): Usage | undefined {
    const binding = bindingOf(write);
    if (!binding) return undefined;
    const versions = obtain(this.variables, binding, () => this.usagesOf(binding));
    return versions.get(write) ?? versions.get(versionAt(binding, write.start));
  }

  private usagesOf(binding: Binding): Map<Identifier | undefined, Usage> {
    const versions = new Map<Identifier | undefined, Usage>();
    const survey = (start: Identifier | undefined) => (usage: Usage) => {
      for (const read of binding.reads) if (versionAt(binding, read.start) === start) follow(this, read, usage);
      const block = start && reachOf(start)!.block;
      // Past the end of its block, the value is one of those that the variable may have there.
      if (block && parentOf(block) !== binding.routine.node)
        usage.flowInto(versions.get(versionAt(binding, block.end)));
    };
    for (const start of [undefined, ...versionsOf(binding)]) versions.set(start, new Usage(survey(start)));
    return versions;
  }
}
