import { isDouble } from '../model/double.js';
import { traitsOf } from '../model/operation.js';
import type { Sequence, Statement } from '../model/sequence.js';
import type { Step } from '../model/test-case.js';
import { isNode, type Value } from '../model/value.js';
import { offendsInPlace } from './callbacks.js';
import { printKeyValue } from './literals.js';
import { capitalised, freeName } from './names.js';
import type { Scope } from './scope.js';
import { standInsOf } from './stand-ins.js';
import { printAction, type StatementSurroundings } from './statement.js';
import { hasResult, isAwaited, nodesIn, usesFiles, usesOf } from './uses.js';
import { printValue } from './values.js';
import { argumentWishes, variableWishes } from './variables.js';

export interface CallOptions {
  /** The results that the code after the calls reads. They get variables. */
  readonly observed?: readonly number[];
  /** Hand the last statement back as `last`, for the caller to wrap. `alone` keeps other calls out of it. */
  readonly keepLast?: 'alone' | 'merged';
  /** The longest call that is written in the place of its only use. */
  readonly room?: number;
  /** Give the long literal arguments of the last statement variables, named after their parameters. It needs a `room` of 0. */
  readonly nameLiterals?: boolean;
  /** Turns the callback of a `value` statement into one that records its calls, where that is wanted. */
  readonly record?: (index: number, callback: string) => string;
  readonly double?: StatementSurroundings['double'];
  /** Put back what `assign` statements change, after the test. */
  readonly restore?: boolean;
  readonly chaining?: boolean;
  readonly localTime?: boolean;
  readonly partial?: readonly number[];
  readonly cell?: StatementSurroundings['cell'];
}

export interface PrintedCalls {
  /** Lines that prepare the test, which come before all others. */
  readonly setup: readonly string[];
  readonly lines: readonly string[];
  /** Without its `await`; a loop, if it is not an expression. */
  readonly last?: { readonly code: string; readonly awaited: boolean; readonly isExpression: boolean };
  /** Whether `lines` hold an `await`. */
  readonly awaits: boolean;
  readonly around: StatementSurroundings;
  /** Takes a name for a further variable. */
  declare(...wishes: string[]): string;
}

/** A statement that is printed, but may yet move into the next one. */
interface Pending {
  readonly index: number;
  readonly code: string;
}

const ROOM = 60;
const LONG_LITERAL = 28;

/** The statements of a sequence, with each result that is used once written in place if no effect changes order. */
export function printStatements(
  sequence: Sequence,
  steps: readonly Step[],
  scope: Scope,
  options: CallOptions = {},
): PrintedCalls {
  const { observed = [], room = ROOM, cell } = options;
  const uses = sequence.map(usesOf);
  const counts = sequence.map(() => 0);
  for (const index of [...uses.flat().map((use) => use.index), ...observed]) counts[index]!++;

  const locals = new Set<string>();
  const declare = (...wishes: string[]): string => {
    const name = freeName(wishes, (wish) => locals.has(wish) || scope.isTaken(wish));
    locals.add(name);
    return name;
  };
  const results = new Map<number, string>();
  const setup: string[] = [];
  const lines: string[] = [];
  const pending: Pending[] = [];
  const restored = new Set<string>();
  let files: string | undefined;
  let awaits = false;

  const around: StatementSurroundings = {
    scope,
    chaining: options.chaining === true && scope.typescript,
    casts: (value) => scope.typescript && (options.partial ?? []).some((at) => standInsOf(sequence)[at] === value),
    usesFiles: usesFiles(sequence),
    localTime: options.localTime,
    double: options.double,
    cell:
      cell &&
      ((value, code, name) =>
        nodesIn([value], 'ref').every(({ index }) => index < sequence.length && movesFreely(index))
          ? cell(value, code, name)
          : code),
    result: (index) => results.get(index) ?? 'undefined',
    files() {
      if (!files) {
        files = declare('file', 'temporaryFile');
        setup.push(`const ${files} = ${scope.helper('temporaryFiles')};`);
      }
      return files;
    },
    declareClass(base, members) {
      const name = declare(`Test${capitalised(base.split('.').at(-1)!)}`, 'Subclass');
      lines.push(`class ${name} extends ${base} {${members && ` ${members} `}}`);
      return name;
    },
  };

  const emit = ({ index, code }: Pending): void => {
    const statement = sequence[index]!;
    const awaited = isAwaited(statement, steps[index]);
    const expression = awaited ? `await ${code}` : code;
    awaits ||= awaited;
    if (statement.repeat !== undefined) lines.push(loop(statement.repeat, expression));
    else if (counts[index]! > 0 && hasResult(statement)) {
      const name = declare(...variableWishes(sequence, steps, index));
      results.set(index, name);
      lines.push(`const ${name}${scope.typescript && code === '[]' ? ': never[]' : ''} = ${expression};`);
    } else if (statement.operation.kind !== 'value' || around.usesFiles) {
      const onlyReads = !awaited && ['get', 'read', 'iterate'].includes(statement.operation.kind);
      lines.push(`${onlyReads ? 'void ' : ''}${expression};`);
    }
  };

  /** A literal without effects can move to its only use, however far that is. */
  const movesFreely = (index: number): boolean => {
    const { operation, args } = sequence[index]!;
    if (operation.kind !== 'value' || counts[index] !== 1 || steps[index]?.awaited) return false;
    const user = uses.findIndex((list) => list.some((use) => use.index === index && !use.deferred));
    if (user < 0 || needsName(args[0], sequence[user]!)) return false;
    return sequence[user]!.receiver !== index && nodesIn(args, 'file').length === 0;
  };

  /** Moves calls from the end of `pending` into statement `at`, last operand first, as a stack machine would. */
  const absorb = (at: number): void => {
    const statement = sequence[at]!;
    if (nodesIn(statement.args, 'file').length > 0 && statement.receiver === undefined) return;
    let left = room;
    for (const { index, deferred } of uses[at]!.toReversed()) {
      const top = pending.at(-1);
      if (top?.index !== index) continue;
      const source = sequence[index]!;
      const isReceiver = statement.receiver === index;
      const movable = counts[index] === 1 && !deferred && hasResult(source) && !isAwaited(source, steps[index]);
      const keepsName = source.operation.kind === 'value' || (isReceiver && losesMeaning(source, statement));
      const passesFile = !isReceiver && nodesIn(statement.args, 'file').length > 0;
      left -= top.code.length;
      if (!movable || keepsName || passesFile || left < 0) return;
      results.set(index, pending.pop()!.code);
    }
  };

  /** The statement with references, past the end of the sequence, to variables for some of its arguments. */
  const withNamedLiterals = (at: number, longOnes: boolean): Statement => {
    const statement = sequence[at]!;
    const args = statement.args.map((arg, position): Value => {
      const must = position === 0 && needsName(arg, statement);
      if (!must && (!longOnes || statement.operation.kind === 'subclass' || nodesIn([arg], 'file').length > 0))
        return arg;
      const code = printValue(arg, { ...around, typesCallbacks: scope.typescript });
      if (!must && code.length < LONG_LITERAL) return arg;
      const index = sequence.length + position;
      results.set(index, declare(...argumentWishes(arg, steps[at]?.parameters[position])));
      lines.push(`const ${results.get(index)} = ${code};`);
      return { kind: 'ref', index };
    });
    return { ...statement, args };
  };

  let last: PrintedCalls['last'];
  sequence.forEach((statement, index) => {
    const kept = index === sequence.length - 1 ? options.keepLast : undefined;
    const moves = movesFreely(index);
    if (statement.operation.kind !== 'value' && kept !== 'alone') absorb(index);
    // What stays pending can still move into a later statement, unless this one needs it by name.
    const needed = pending.findLastIndex((earlier) => uses[index]!.some((use) => use.index === earlier.index));
    const { operation } = statement;
    const declares =
      sequence[index - 1]?.operation.kind === 'output' ||
      operation.kind === 'subclass' ||
      operation.kind === 'assign' ||
      operation.kind === 'environment';
    for (const earlier of pending.splice(0, kept || declares ? pending.length : needed + 1)) emit(earlier);

    if (moves) {
      results.set(
        index,
        printValue(statement.args[0], { ...around, typesCallbacks: scope.typescript && !!options.partial }),
      );
      return;
    }
    if (options.restore && operation.kind === 'assign' && operation.of.path.length > 0) {
      const { module, path } = operation.of;
      const holder = scope.exported({ module, path: path.slice(0, -1) });
      restored.add(`${scope.helper('restoreAfterTest', holder, printKeyValue(path.at(-1)!))};`);
    }
    // TypeScript widens the type of a literal that has a variable, and a loop needs a new one each time.
    const names =
      options.nameLiterals &&
      index === sequence.length - 1 &&
      !scope.typescript &&
      !statement.repeat &&
      traitsOf(operation).does !== 'drive';
    const action = printAction(withNamedLiterals(index, names === true), steps[index], around);
    const [value] = statement.args;
    const isCallback = operation.kind === 'value' && isNode(value) && value.kind === 'callback' && !isDouble(value);
    const code = (isCallback && options.record?.(index, action)) || action;
    const awaited = isAwaited(statement, steps[index]);
    if (!kept) pending.push({ index, code });
    else if (statement.repeat === undefined) last = { code, awaited, isExpression: hasResult(statement) };
    else last = { code: loop(statement.repeat, awaited ? `await ${code}` : code), awaited, isExpression: false };
  });
  for (const earlier of pending) emit(earlier);
  setup.push(...restored);
  return { setup, lines, last, awaits, around, declare };
}

function needsName(value: Value, { operation }: Statement): boolean {
  const key = operation.kind === 'method' ? operation.key : operation.kind === 'call' && operation.of.path.at(-1);
  return typeof key === 'string' && isNode(value) && value.kind === 'callback' && offendsInPlace(value, key);
}

const loop = (count: number, body: string): string => `for (let i = 0; i < ${count}; i++) ${body};`;

/** `a.b` then `()` would gain a `this`, and an assignment to a temporary hides what it changes. */
function losesMeaning(source: Statement, user: Statement): boolean {
  if (user.operation.kind === 'set') return source.operation.kind !== 'get';
  return user.operation.kind === 'invoke' && traitsOf(source.operation).does === 'read';
}
