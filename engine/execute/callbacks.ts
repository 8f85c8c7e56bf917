import type { Callback, CallbackBody, Value } from '../model/value.js';

type Body = (args: unknown[]) => unknown;

/** Stands in the source text of every callback, so that a result which quotes that text can be recognised. */
export const CALLBACK_MARK = 'generatedCallback';

const thrown = new WeakSet<object>();

/** Whether `error` is one that a test made, as an input or in a callback. */
export function isInputError(error: unknown): boolean {
  return thrown.has(error as object);
}

export function inputError(error: Error): Error {
  thrown.add(error);
  return error;
}

/** The live function for a `callback` that is no double, with the `length` of the printed one. Its calls are appended to `calls`. */
export function buildCallback(callback: Callback, build: (value: Value) => unknown, calls?: unknown[][]): unknown {
  if (callback.body.does === 'answer' || callback.body.does === 'construct') return class {};
  const body = bodyOf(callback.body, build);
  const plain: Body = callback.async ? async (args) => body(args) : body;
  const generatedCallback: Body = (args) => {
    calls?.push(args);
    return plain(args);
  };
  const arity = arityOf(callback.body);
  if (arity === 0) return (...args: unknown[]) => generatedCallback(args);
  return Object.defineProperty((...args: unknown[]) => generatedCallback(args), 'length', { value: arity });
}

function arityOf(body: CallbackBody): number {
  switch (body.does) {
    case 'echo':
      return body.position + 1;
    case 'collect':
      return body.count;
    case 'combine':
      return 2;
    case 'apply':
      return 1;
    default:
      return 0;
  }
}

function bodyOf(body: Exclude<CallbackBody, { does: 'answer' | 'construct' }>, build: (value: Value) => unknown): Body {
  switch (body.does) {
    case 'return':
      return () => build(body.value);
    case 'throw':
      return () => {
        throw inputError(new Error(body.message));
      };
    case 'echo':
      return (args) => args[body.position];
    case 'collect':
      return (args) => Array.from({ length: body.count }, (_, i) => args[i]);
    case 'combine':
      return (args) => OPERATORS[body.operator](args[0] as number, args[1] as number);
    case 'apply':
      return (args) => OPERATORS[body.operator](args[0] as number, body.operand as number);
    case 'reply':
      return (args) => (args.at(-1) as (...values: unknown[]) => unknown)(...body.values.map(build));
  }
}

const OPERATORS = {
  '+': (a: number, b: number) => a + b,
  '-': (a: number, b: number) => a - b,
  '*': (a: number, b: number) => a * b,
  '<': (a: number, b: number) => a < b,
  '>': (a: number, b: number) => a > b,
  '===': (a: number, b: number) => a === b,
};
