import type { AnyNode } from 'acorn';
import type { FunctionNode } from '../../../engine/syntax/nodes.js';
import { childrenOf, isAnonymous } from '../../../engine/syntax/source.js';
import type { TargetPlan } from '../targets/plan.js';
import { accessors, type Bindings } from './bindings.js';

const RUNTIME = '__fossick';
/** The arrays of the runtime that a frame keeps at hand, under their initials. */
const ARRAYS = ['counts', 'touched'] as const;

/** What sets one build apart from the other. */
export interface Dialect {
  /** The code for a node, without the probes that count it. */
  rewrite(writer: Writer, node: AnyNode): string;
  /** Statements that run when a function is entered. */
  enter?(writer: Writer, node: FunctionNode): string;
  /** What stands between a function's parentheses, if that is to change. */
  parameters?(writer: Writer, node: FunctionNode): string | undefined;
}

/** The variables that one activation has to itself. Temporaries must be among them, or recursion would overwrite them. */
interface Frame {
  /** False in parameters and class fields, which have no place for a declaration. */
  readonly declares: boolean;
  used: number;
  most: number;
}

/**
 * Writes one build of one file. The code for a node is made from the code for its children, each of which
 * is written exactly once: so the output grows in step with the input, and keeps its line breaks.
 */
export class Writer {
  /** The nodes from the program down to the one being written. */
  readonly path: AnyNode[] = [];
  /** For a right operand or the test of a `case`: the temporary that holds the other side by then. */
  readonly counterparts = new Map<AnyNode, string>();
  /** Begins every name of ours, and no name of the file's. */
  readonly prefix: string;
  private frame: Frame = { declares: false, used: 0, most: 0 };

  constructor(
    readonly code: string,
    readonly plan: TargetPlan,
    readonly bindings: Bindings,
    readonly dialect: Dialect,
    private readonly rewrite: (writer: Writer, node: AnyNode) => string,
  ) {
    let prefix = '_$';
    while (code.includes(prefix)) prefix += '_';
    this.prefix = prefix;
  }

  get runtime(): string {
    return this.frame.declares ? `${this.prefix}r` : RUNTIME;
  }

  get parent(): AnyNode | undefined {
    return this.path.at(-2);
  }

  write(node: AnyNode): string {
    return this.inside(node, () => this.rewrite(this, node));
  }

  /** For a node that its parent takes apart rather than writes. */
  inside(node: AnyNode, write: () => string): string {
    const { frame } = this;
    const { used } = frame;
    this.path.push(node);
    const text = write();
    this.path.pop();
    frame.used = used;
    return text;
  }

  /** The code for `node`, fit for the right side of an assignment to a temporary, whose name it must not take. */
  value(node: AnyNode, text = this.write(node)): string {
    return isAnonymous(node) ? `(0,${text})` : `(${text})`;
  }

  /** A variable that is free until the current node is written. Children written after this call leave it alone. */
  temporary(): string {
    const { frame } = this;
    frame.most = Math.max(frame.most, ++frame.used);
    return `${this.prefix}${frame.used}`;
  }

  /** The source from `start` to `end`, with the code for `nodes` in their places. */
  splice(start: number, end: number, nodes: readonly AnyNode[], write?: (node: AnyNode) => string): string {
    let text = '';
    let at = start;
    for (const node of nodes) {
      text += this.code.slice(at, node.start) + (write ? write(node) : this.write(node));
      at = node.end;
    }
    return text + this.code.slice(at, end);
  }

  /** `node` as it stands, around the code for its children. */
  copy(node: AnyNode, write?: (child: AnyNode) => string): string {
    return this.splice(node.start, node.end, childrenOf(node), write);
  }

  /** The line breaks of source that is left out. */
  breaks(start: number, end: number): string {
    return this.code.slice(start, end).replace(/[^\n\r\u2028\u2029]+/g, '');
  }

  /** An expression that counts a target. It makes no call, after which V8 would have to check the arrays again. */
  count(id: number): string {
    return `${this.array('counts')}[${id}]++||(${this.array('touched')}[${this.runtime}.touchedCount++]=${id})`;
  }

  countStatement(id: number): string {
    return `${this.runtime}.last=${id},${this.count(id)}`;
  }

  burn(): string {
    return `--${this.runtime}.fuel<0&&${this.runtime}.exhaust();`;
  }

  /** A statement that hands over the captured variables of a scope while modules load. */
  register(scope: AnyNode): string {
    const captured = this.bindings.captured.get(scope);
    return captured ? `${this.runtime}.loading&&${this.runtime}.scope(${accessors(captured, this.prefix)});` : '';
  }

  /** Statements with a frame of their own. Nothing is kept at the top level: an import cycle may call in before that has run. */
  body(write: () => string): string {
    const [text, temporaries] = this.framed(true, write);
    const arrays = ARRAYS.map((name) => `${this.prefix}${name[0]}=${this.prefix}r.${name}`);
    const names = [`${this.prefix}r=${RUNTIME}`, ...arrays, ...temporaries];
    return `var ${names.join()};${text}`;
  }

  /** Parameters or a class field. */
  withoutDeclarations(write: () => string): string {
    return this.framed(false, write)[0];
  }

  /** An expression that may stand where nothing can be declared. There its temporaries are an arrow's parameters. */
  initializer(write: () => string): string {
    if (this.frame.declares) return write();
    const [text, temporaries] = this.framed(false, write);
    return temporaries.length === 0 ? text : `((${temporaries.join()})=>(${text}))()`;
  }

  private array(name: (typeof ARRAYS)[number]): string {
    return this.frame.declares ? this.prefix + name[0] : `${RUNTIME}.${name}`;
  }

  private framed(declares: boolean, write: () => string): [text: string, temporaries: string[]] {
    const outer = this.frame;
    const frame = { declares, used: 0, most: 0 };
    this.frame = frame;
    const text = write();
    this.frame = outer;
    return [text, Array.from({ length: frame.most }, (_, index) => `${this.prefix}${index + 1}`)];
  }
}
