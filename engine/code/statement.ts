import { isDouble } from '../model/double.js';
import type { Statement } from '../model/sequence.js';
import type { Step } from '../model/test-case.js';
import { isNode, type Value } from '../model/value.js';
import { printMethod } from './callbacks.js';
import { printKey, printMember, printPrimitive } from './literals.js';
import { printCommand, printRequest } from './requests.js';
import { takesDone } from './uses.js';
import { printValue, type Surroundings } from './values.js';

export interface StatementSurroundings extends Surroundings {
  /** `?.` where TypeScript holds that a result may be missing. */
  readonly chaining: boolean;
  /** Whether an argument stands in for a type that it does not fully have. */
  casts(value: Value): boolean;
  readonly usesFiles: boolean;
  /** What to write in the place of an input's code, where that goes into a table. */
  readonly cell?: ((value: Value, code: string, name: string) => string) | undefined;
  /** Declares a subclass before the statement, and gives its name. */
  declareClass(base: string, members: string): string;
}

/** `holder.key`, where `access` is `.key`, `[key]` or `(args)`. */
export function chain(holder: string, access: string, optional: boolean): string {
  const grouped = /^(await |\{|-?\d)/.test(holder) ? `(${holder})` : holder;
  if (!optional || /^new [\w$.]+\([^()]*\)$/.test(holder)) return grouped + access;
  return `${grouped}?.${access.replace(/^\./, '')}`;
}

/** What a statement evaluates, without the `await` or the loop around it. */
export function printAction(statement: Statement, step: Step | undefined, around: StatementSurroundings): string {
  const { scope } = around;
  const delays = step?.ticks?.map(printPrimitive) ?? [];
  if (statement.operation.kind === 'wait') {
    if (delays.length > 0) return scope.helper('advanceClock', ...delays);
    return scope.helper(around.usesFiles ? 'finishFileWork' : 'letRun');
  }
  if (statement.operation.kind === 'command') return printCommand(statement, delays, around);
  const call = printOperation(statement, step, around);
  const action = takesDone(statement) ? scope.helper('fromCallback', `(done) => ${call}`) : call;
  return delays.length > 0 && !statement.held ? scope.helper('afterDelays', action, ...delays) : action;
}

function printOperation(statement: Statement, step: Step | undefined, around: StatementSurroundings): string {
  const { operation, args } = statement;
  const { scope, chaining } = around;
  const print = (value: Value): string => printValue(value, around);
  const inCell = (value: Value, code: string): string =>
    (statement.repeat === undefined && around.cell?.(value, code, step?.parameters[args.indexOf(value)] ?? '')) || code;
  const argument = (value: Value): string =>
    around.casts(value) || (scope.typescript && step?.branded?.some((at) => args[at] === value))
      ? `${inCell(value, printValue(value, { ...around, typesCallbacks: true }))} as never`
      : inCell(value, print(value));
  const receiver = statement.receiver === undefined ? '' : around.result(statement.receiver);
  const list = (values = args): string =>
    values.map((value, i) => (i === 0 && statement.repeat ? counted(value, argument) : argument(value))).join(', ');
  switch (operation.kind) {
    case 'call':
      return `${scope.exported(operation.of)}(${list()})`;
    case 'construct':
      return `new ${scope.exported(operation.of)}(${list()})`;
    case 'subclass': {
      const name = around.declareClass(scope.exported(operation.of), printStubs(args[0], print, scope.typescript));
      return `new ${name}(${list(args.slice(1))})`;
    }
    case 'read':
      return scope.exported(operation.of);
    case 'assign':
      return `${scope.exported(operation.of)} = ${list([args[0]])}`;
    case 'environment':
      return `process.env${printMember(operation.name)} = ${print(args[0])}`;
    case 'double':
      return (isDouble(args[0]) && around.double?.(args[0], print, operation.place)) || print(args[0]);
    case 'method':
      return `${chain(receiver, printMember(operation.key), chaining)}(${list()})`;
    case 'get':
      return chain(receiver, printMember(operation.key), chaining);
    case 'set':
      return `${chain(receiver, printMember(operation.key), false)} = ${list([args[0]])}`;
    case 'invoke':
      if (operation.constructs) return `new ${/^[\w$]+$/.test(receiver) ? receiver : `(${receiver})`}(${list()})`;
      return chain(receiver, `(${list()})`, chaining);
    case 'iterate':
      return operation.async ? scope.helper('collectAsync', receiver) : `[...${receiver}]`;
    case 'route':
    case 'handler':
      return printRequest(operation, args, receiver, around);
    case 'mount':
      return `${scope.imported('express')}().use(${scope.imported('express')}.json(), ${receiver})`;
    case 'server':
      return `${scope.world()}.server()`;
    case 'output':
      return scope.isIsolated ? `${scope.world()}.output()` : scope.helper('captureConsole');
    case 'event':
      return `${scope.imported('node:events', 'once')}(${receiver}, ${print(args[0])})`;
    case 'value':
      return inCell(args[0], printValue(args[0], { ...around, typesCallbacks: scope.typescript }));
    default:
      return receiver;
  }
}

/** The first argument of a repeated call. */
function counted(value: Value, print: (value: Value) => string): string {
  if (typeof value !== 'number') return print(value);
  if (value === 0) return 'i';
  return value < 0 ? `i - ${print(-value)}` : `i + ${print(value)}`;
}

function printStubs(stubs: Value, print: (value: Value) => string, typed: boolean): string {
  const entries = isNode(stubs) && stubs.kind === 'object' ? stubs.entries : [];
  const members = entries.map(([key, value]) => {
    const name = key === 'constructor' ? "['constructor']" : printKey(key);
    if (isNode(value) && value.kind === 'callback') return printMethod(name, value, print, typed);
    return `get ${name}() { return ${print(value)}; }`;
  });
  return members.join(' ');
}
