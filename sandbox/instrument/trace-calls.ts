import type { AnyNode, AwaitExpression, Pattern } from 'acorn';
import { base, recursive, simple } from 'acorn-walk';
import MagicString from 'magic-string';
import type { FunctionNode } from '../../engine/syntax/nodes.js';
import { isDirective } from '../../engine/syntax/source.js';
import { type Format, parseAs } from '../compile/parse.js';

const MARKER = /\/\*@fossick (\d+)\*\/\}$/;
const TRACER = '__fossick.calls';

/** What traced code reports to. A call from within the subject is 1, and is not entered. */
export interface CallTracer<Call> {
  /** 1 while the subject's code runs. */
  inside: number;
  enter(fn: number, receiver: unknown, args: ArrayLike<unknown>, constructs?: { name: string }): Call | 1;
  gave<T>(call: Call | 1, result: T): T;
  /** These two stand around an `await`. `was` is what `inside` was when the function last began to run. */
  pause<T>(value: T, was: number): T;
  resume<T>(value: T): T;
}

type Wrap = readonly [start: number, end: number, before: string, after: string];

/** Has each function of an instrumented file report how it is called from outside the subject, and what it gives. */
export function traceCalls(code: string, format: Format): string {
  const constructors = new Set<AnyNode>();
  const functions: FunctionNode[] = [];
  simple(parseAs(code, [format]).program, {
    MethodDefinition: ({ kind, value }) => void (kind === 'constructor' && constructors.add(value)),
    Function: (node) => void functions.push(node as FunctionNode),
  });
  const wraps = functions.flatMap((node) => {
    const [marker, id] = MARKER.exec(code.slice(Math.max(node.start, node.end - 32), node.end)) ?? [];
    return marker ? wrapsOf(node, id!, node.end - marker.length, constructors.has(node)) : [];
  });
  const text = new MagicString(code);
  const innerFirst = wraps.reverse().sort((a, b) => a[1] - a[0] - (b[1] - b[0]));
  for (const [start, end, before, after] of innerFirst) text.prependRight(start, before).appendLeft(end, after);
  return text.toString();
}

/** Of two that have the same range, the outer comes first. */
function wrapsOf(node: FunctionNode, id: string, end: number, isConstructor: boolean): Wrap[] {
  if (node.body.type !== 'BlockStatement') return [];
  const start = node.body.body.findLast(isDirective)?.end ?? node.body.start + 1;
  const call =
    node.type === 'ArrowFunctionExpression'
      ? `void 0,[${node.params.map(rebuilt).join()}]`
      : `${isConstructor ? 'void 0' : 'this'},arguments,new.target`;
  const enter = `;var __was=${TRACER}.inside,__call=__was||${TRACER}.enter(${id},${call});`;
  const leave = `${TRACER}.inside=__was;`;
  const { results, awaits, canBeFollowed } = outlineOf(node);
  if (!canBeFollowed) return [[start, end, enter + leave, '']];
  return [
    [start, end, `${enter}try{`, `${isConstructor ? `;${TRACER}.gave(__call,this)` : ''}}finally{${leave}}`],
    ...results.map((result): Wrap => [result.start, result.end, ` ${TRACER}.gave(__call,(`, '))']),
    ...awaits.flatMap(({ start, end, argument }): Wrap[] => [
      [start, end, ` ${TRACER}.resume(`, ')'],
      [argument.start, argument.end, ` ${TRACER}.pause((`, '),__was,__was=0)'],
    ]),
  ];
}

function outlineOf(node: FunctionNode) {
  const results: AnyNode[] = [];
  const awaits: AwaitExpression[] = [];
  const variables = new Set<string>();
  let pausesUnseen = node.generator;
  recursive(node.body, undefined, {
    Function() {},
    ReturnStatement({ argument }, state, visit) {
      if (!argument) return;
      results.push(argument);
      visit(argument, state);
    },
    AwaitExpression(own, state, visit) {
      awaits.push(own);
      visit(own.argument, state);
    },
    ForOfStatement(own, state, visit) {
      pausesUnseen ||= own.await;
      base.ForOfStatement!(own, state, visit);
    },
    VariableDeclarator({ id, init }, state, visit) {
      if (id.type === 'Identifier') variables.add(id.name);
      if (init) visit(init, state);
    },
  });
  // In a block, a function may not share its name as it may at the top of a body.
  const declared = childFunctions(node);
  const clashes = new Set(declared).size < declared.length || declared.some((name) => variables.has(name));
  return { results, awaits, canBeFollowed: !pausesUnseen && !clashes };
}

function childFunctions({ body }: FunctionNode): string[] {
  const statements = body.type === 'BlockStatement' ? body.body : [];
  return statements.flatMap((statement) => (statement.type === 'FunctionDeclaration' ? statement.id.name : []));
}

/** An expression for the argument that a parameter was bound from: an arrow function has no `arguments`. */
function rebuilt(pattern: Pattern | null): string {
  switch (pattern?.type) {
    case 'Identifier':
      return pattern.name;
    case 'AssignmentPattern':
      return rebuilt(pattern.left);
    case 'RestElement':
      return `...${rebuilt(pattern.argument)}`;
    case 'ArrayPattern':
      return `[${pattern.elements.map(rebuilt).join()}]`;
    case 'ObjectPattern': {
      const fields = pattern.properties.flatMap((field) => {
        if (field.type === 'RestElement') return rebuilt(field);
        return field.key.type === 'Identifier' && !field.computed ? `${field.key.name}:${rebuilt(field.value)}` : [];
      });
      return `{${fields.join()}}`;
    }
    default:
      return 'void 0';
  }
}
