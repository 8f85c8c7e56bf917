import type { AnyNode } from 'acorn';
import type { Guard, Target } from '../../../engine/model/layout.js';
import type { SourceFile } from '../../../engine/model/source.js';
import { placeOf } from '../../../engine/syntax/source.js';
import { type Hint, readHints } from './hints.js';

/** Which targets the probes of one file count, by node. Every build follows the same plan. */
export interface TargetPlan {
  readonly statements: Map<AnyNode, number>;
  /** Counted when the node begins: an arm, a `case`, an operand of a logical expression, a default value. */
  readonly branches: Map<AnyNode, number>;
  /** By `if` statement, for those without an `else`. */
  readonly missingElses: Map<AnyNode, number>;
  /** By function, and by the class of a constructor. */
  readonly functions: Map<AnyNode, number>;
  /** The true outcome of a comparison or a `case`. */
  readonly comparisons: Map<AnyNode, number>;
  /** The true outcome of testing a value for being truthy. */
  readonly truths: Map<AnyNode, number>;
  /** The true outcome of testing a value for being neither null nor undefined. */
  readonly presences: Map<AnyNode, number>;
}

/** Where the walk stands. */
export interface Context {
  readonly within: number;
  readonly parent: number;
  /** Under an `istanbul ignore` hint. */
  readonly ignored: boolean;
}

/** The conditions under which a test comes out either way; undefined where none is measured. */
export interface Outcomes {
  readonly yes?: Guard | undefined;
  readonly no?: Guard | undefined;
}

/** Adds the targets of one file to the subject's list. */
export class Planner {
  readonly plan: TargetPlan = {
    statements: new Map(),
    branches: new Map(),
    missingElses: new Map(),
    functions: new Map(),
    comparisons: new Map(),
    truths: new Map(),
    presences: new Map(),
  };
  readonly hint: (node: AnyNode) => Hint | undefined;

  constructor(
    private readonly file: SourceFile,
    private readonly targets: Target[],
  ) {
    this.hint = readHints(file);
  }

  statement(node: AnyNode, context: Context): void {
    this.add(this.plan.statements, node, context, { kind: 'statement' });
  }

  /** Returns the context inside the branch. */
  branch(node: AnyNode, context: Context, guard?: Guard, table = this.plan.branches): Context {
    const id = this.add(table, node, context, guard === undefined ? { kind: 'branch' } : { kind: 'branch', guard });
    return id === undefined ? context : { ...context, parent: id };
  }

  /** Returns the context inside the function. `owner` is the class of a constructor. */
  function(node: AnyNode, context: Context, name: string | undefined, owner: AnyNode = node): Context {
    const details = { kind: 'function', offset: owner.start, parent: -1, ...(name && { name }) } as const;
    const id = this.add(this.plan.functions, node, context, details);
    if (id === undefined) return context;
    this.plan.functions.set(owner, id);
    return { within: id, parent: id, ignored: false };
  }

  condition(table: Map<AnyNode, number>, node: AnyNode, context: Context): Outcomes {
    const yes = this.add(table, node, context, { kind: 'condition', opposite: this.targets.length + 1 });
    if (yes === undefined) return {};
    this.targets.push({ ...this.targets[yes]!, opposite: yes });
    return { yes, no: yes + 1 };
  }

  private add(
    table: Map<AnyNode, number>,
    node: AnyNode,
    { within, parent, ignored }: Context,
    details: Partial<Target> & Pick<Target, 'kind'>,
  ): number | undefined {
    const place = ignored ? undefined : placeOf(this.file, node);
    if (!place) return undefined;
    const { file, start, end } = place;
    table.set(node, this.targets.length);
    return this.targets.push({ file, start, end, offset: node.start, within, parent, ...details }) - 1;
  }
}
