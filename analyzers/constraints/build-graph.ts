import type { AnyNode, SwitchStatement, TryStatement } from 'acorn';
import { type FunctionNode, isClass, isFunction } from '../../engine/syntax/nodes.js';
import { childrenOf } from '../syntax/tree.js';
import type { Block, FlowGraph, Guard, Step } from './graph.js';

/** An edge whose end is not known yet. */
interface Exit {
  readonly from: Block;
  readonly guard?: Guard;
}

type Loop = Extract<AnyNode, { type: `${'While' | 'DoWhile' | 'For' | 'ForIn' | 'ForOf'}Statement` }>;

interface Jumps {
  readonly labels: readonly string[];
  readonly kind: 'loop' | 'switch' | 'label';
  readonly breaks: Exit[];
  readonly continues: Exit[];
}

/**
 * Basic blocks as a compiler would lay them out: `&&`, `||`, `??`, `?:` and default parameters are branches.
 * A `try` has one edge to its `catch`, and a `finally` is followed only where its `try` runs to the end.
 */
export function flowGraphOf(node: FunctionNode): FlowGraph {
  const builder = new Builder(node.start);
  for (const parameter of node.params) builder.parameter(parameter);
  builder.visit(node.body);
  builder.block(node.end - 1);
  return builder;
}

class Builder implements FlowGraph {
  readonly blocks: Block[] = [];
  loops = 0;
  innerLoops = 0;
  /** The block that code is being added to; else `exits` lead to the next code. With neither, that is unreachable. */
  private current: Block | undefined;
  private exits: Exit[] = [];
  private readonly jumps: Jumps[] = [];
  private readonly handlers: Exit[][] = [];

  constructor(offset: number) {
    this.current = { id: 0, offset, steps: [], edges: [] };
    this.blocks.push(this.current);
  }

  /** The block for code at `offset`. */
  block(offset: number): Block | undefined {
    if (this.current || this.exits.length === 0) return this.current;
    const block: Block = { id: this.blocks.length, offset, steps: [], edges: [] };
    this.blocks.push(block);
    connect(this.leave(), block);
    this.current = block;
    return block;
  }

  parameter(node: AnyNode): void {
    if (node.type !== 'AssignmentPattern') return;
    const [missing, given] = this.fork({ kind: 'missing', node: node.left, holds: true });
    this.enter(missing);
    this.visit(node.right);
    this.step(node, { kind: 'assign', node });
    this.join(given);
  }

  visit(node: AnyNode | null | undefined, labels: readonly string[] = []): void {
    if (!node || isFunction(node) || isClass(node) || node.type === 'EmptyStatement') return;
    if (!/^(Block|Labeled|While|DoWhile)Statement$/.test(node.type) && !this.block(node.start)) return;
    switch (node.type) {
      case 'IfStatement':
      case 'ConditionalExpression': {
        const ends = this.test(node.test).flatMap((exits, index) => {
          const arm = index === 0 ? node.consequent : node.alternate;
          this.enter(exits);
          this.visit(arm);
          if (node.type === 'ConditionalExpression') this.step(arm!, { kind: 'choose', node, arm: arm! });
          return this.leave();
        });
        this.enter(ends);
        break;
      }
      case 'LogicalExpression': {
        this.visit(node.left);
        this.step(node, { kind: 'choose', node, arm: node.left });
        const kind = node.operator === '??' ? 'nullish' : 'truthy';
        const [goesOn, stops] = this.fork({ kind, node: node.left, holds: node.operator !== '||' });
        this.enter(goesOn);
        this.visit(node.right);
        this.step(node, { kind: 'choose', node, arm: node.right });
        this.join(stops);
        break;
      }
      case 'WhileStatement':
      case 'DoWhileStatement':
      case 'ForStatement':
      case 'ForInStatement':
      case 'ForOfStatement':
        this.loop(node, labels);
        break;
      case 'SwitchStatement':
        this.switch(node, labels);
        break;
      case 'TryStatement':
        this.try(node);
        break;
      case 'LabeledStatement': {
        const all = [...labels, node.label.name];
        this.join(this.within('label', all, () => this.visit(node.body, all)).breaks);
        break;
      }
      case 'BreakStatement':
      case 'ContinueStatement': {
        const isBreak = node.type === 'BreakStatement';
        const target = this.jumps.findLast(({ kind, labels }) =>
          node.label ? labels.includes(node.label.name) : kind === 'loop' || (isBreak && kind === 'switch'),
        );
        target?.[isBreak ? 'breaks' : 'continues'].push(...this.leave());
        break;
      }
      case 'ReturnStatement':
      case 'ThrowStatement': {
        this.visit(node.argument);
        this.block(node.end - 1);
        const exits = this.leave();
        if (node.type === 'ThrowStatement') this.handlers.at(-1)?.push(...exits);
        break;
      }
      default:
        for (const child of childrenOf(node)) this.visit(child);
        if (/^(VariableDeclarator|AssignmentExpression|UpdateExpression)$/.test(node.type)) {
          this.step(node, { kind: 'assign', node });
        }
    }
  }

  private step(at: AnyNode, step: Step): void {
    this.block(at.end - 1)?.steps.push(step);
  }

  private leave(): Exit[] {
    const exits = this.current ? [{ from: this.current }] : this.exits;
    this.enter([]);
    return exits;
  }

  private enter(exits: Exit[]): void {
    this.current = undefined;
    this.exits = exits;
  }

  private join(exits: Exit[]): void {
    if (exits.length > 0) this.enter([...this.leave(), ...exits]);
  }

  /** The exits where `guard` holds, and where it does not. */
  private fork(guard: Exclude<Guard, { kind: 'exception' }>): [Exit[], Exit[]] {
    const from = this.block(guard.node.start);
    this.enter([]);
    return from ? [[{ from, guard }], [{ from, guard: { ...guard, holds: !guard.holds } }]] : [[], []];
  }

  private test(node: AnyNode): [Exit[], Exit[]] {
    if (node.type === 'UnaryExpression' && node.operator === '!') {
      const [yes, no] = this.test(node.argument);
      return [no, yes];
    }
    if (node.type === 'LogicalExpression' && node.operator !== '??') {
      const [yes, no] = this.test(node.left);
      this.enter(node.operator === '&&' ? yes : no);
      const [both, neither] = this.test(node.right);
      return node.operator === '&&' ? [both, [...no, ...neither]] : [[...yes, ...both], neither];
    }
    if (node.type === 'Literal') return node.value ? [this.leave(), []] : [[], this.leave()];
    this.visit(node);
    return this.fork({ kind: 'truthy', node, holds: true });
  }

  private within(kind: Jumps['kind'], labels: readonly string[], build: () => void): Jumps {
    this.jumps.push({ kind, labels, breaks: [], continues: [] });
    build();
    return this.jumps.pop()!;
  }

  private loop(node: Loop, labels: readonly string[]): void {
    this.visit('right' in node ? node.right : 'init' in node ? node.init : undefined);
    this.enter(this.leave());
    const head = this.block(node.start);
    if (!head) return;
    this.loops++;
    if (this.jumps.some(({ kind }) => kind === 'loop')) this.innerLoops++;
    let done: Exit[] = [];
    const check = () => {
      const [again, over] =
        'right' in node
          ? this.fork({ kind: 'more', node: node.right, holds: true })
          : node.test
            ? this.test(node.test)
            : [this.leave(), []];
      done = over;
      this.enter(again);
    };
    if (node.type !== 'DoWhileStatement') check();
    if ('left' in node) this.step(node.left, { kind: 'forget', target: node.left });
    const { breaks, continues } = this.within('loop', labels, () => this.visit(node.body));
    this.join(continues);
    if (node.type === 'ForStatement') this.visit(node.update);
    if (node.type === 'DoWhileStatement') check();
    connect(this.leave(), head);
    this.enter([...done, ...breaks]);
  }

  /** The labels are tried in turn, as the language does. */
  private switch({ discriminant, cases }: SwitchStatement, labels: readonly string[]): void {
    this.visit(discriminant);
    const matches = cases.map(({ test }) => {
      if (!test) return undefined;
      const [match, other] = this.fork({ kind: 'case', node: discriminant, label: test, holds: true });
      this.enter(other);
      return match;
    });
    const unmatched = this.leave();
    const { breaks } = this.within('switch', labels, () => {
      for (const [index, { consequent }] of cases.entries()) {
        this.join(matches[index] ?? unmatched);
        for (const statement of consequent) this.visit(statement);
      }
    });
    this.join(matches.includes(undefined) ? breaks : [...breaks, ...unmatched]);
  }

  private try({ block, handler, finalizer }: TryStatement): void {
    if (handler) {
      this.handlers.push([{ from: this.block(block.start)!, guard: { kind: 'exception', node: block, holds: true } }]);
      this.enter(this.leave());
    }
    this.visit(block);
    if (handler) {
      const completed = this.leave();
      this.enter(this.handlers.pop()!);
      if (handler.param) this.step(handler.param, { kind: 'forget', target: handler.param });
      this.visit(handler.body);
      this.join(completed);
    }
    this.visit(finalizer);
  }
}

function connect(exits: readonly Exit[], to: Block): void {
  for (const { from, guard } of exits) from.edges.push({ to, guard });
}
