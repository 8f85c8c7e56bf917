import type { Callback, CallbackBody, Value } from '../model/value.js';
import { printPrimitive, printString } from './literals.js';

type Print = (value: Value) => string;

interface Parts {
  /** Each name, with the type that it needs where nothing gives it one. */
  readonly parameters: readonly (readonly [name: string, type: string])[];
  readonly generic?: true;
  readonly result?: string;
  readonly statement?: string;
}

const parameter = (position: number): string => 'abcdefgh'[position] ?? `a${position}`;
const first = (count: number): string[] => Array.from({ length: count }, (_, position) => parameter(position));

function partsOf(body: CallbackBody, print: Print): Parts {
  switch (body.does) {
    case 'return':
      return { parameters: [], result: body.value === undefined ? undefined : print(body.value) };
    case 'throw':
      return { parameters: [], statement: `throw new Error(${printString(body.message)});` };
    case 'echo': {
      const skipped = first(body.position).map((name) => [`_${name}`, 'unknown'] as const);
      const result = parameter(body.position);
      return { parameters: [...skipped, [result, 'T']], generic: true, result };
    }
    case 'collect': {
      const names = first(body.count);
      return { parameters: names.map((name) => [name, 'unknown']), result: `[${names.join(', ')}]` };
    }
    case 'combine': {
      const type = body.operator === '===' ? 'unknown' : 'number';
      return { parameters: first(2).map((name) => [name, type]), result: `a ${body.operator} b` };
    }
    case 'apply': {
      const type = body.operator === '===' ? 'unknown' : typeof body.operand;
      return { parameters: [['a', type]], result: `a ${body.operator} ${printPrimitive(body.operand)}` };
    }
    case 'construct':
      return { parameters: [] };
    // Only a test's runner can make a double, so this is how one is shown elsewhere.
    case 'answer':
      return { parameters: [], result: print(body.answers[0]?.values.at(-1)) };
    case 'reply':
      return { parameters: [['...args', 'unknown[]']], result: `args.at(-1)(${body.values.map(print).join(', ')})` };
  }
}

function signature({ parameters, generic }: Parts, typed: boolean): string {
  const list = parameters.map(([name, type]) => (typed ? `${name}: ${type}` : name)).join(', ');
  return `${typed && generic ? '<T,>' : ''}(${list})`;
}

/** The methods of an array that use what their callback returns. */
const USES_RESULT = /^(every|filter|find(Last)?(Index)?|flatMap|map|reduce(Right)?|some|sort|toSorted)$/;

/** Linters hold a callback that is written in place to the rules of the array method of the same name. */
export function offendsInPlace({ body }: Callback, method: string): boolean {
  const isEmpty = body.does === 'return' && body.value === undefined;
  return method === 'forEach' ? !isEmpty && body.does !== 'throw' : isEmpty && USES_RESULT.test(method);
}

/** An arrow function. `typed` is for TypeScript where no parameter gives it a contextual type. */
export function printCallback(callback: Callback, print: Print, typed: boolean): string {
  if (callback.body.does === 'construct') return 'class {}';
  const parts = partsOf(callback.body, print);
  const { result, statement } = parts;
  const block = statement ? `{ ${statement} }` : '{}';
  const body = result?.startsWith('{') ? `(${result})` : (result ?? block);
  return `${callback.async ? 'async ' : ''}${signature(parts, typed)} => ${body}`;
}

/** The same function as a method of a class. */
export function printMethod(name: string, callback: Callback, print: Print, typed: boolean): string {
  const parts = partsOf(callback.body, print);
  const body = parts.result === undefined ? (parts.statement ?? '') : `return ${parts.result};`;
  return `${callback.async ? 'async ' : ''}${name}${signature(parts, typed)} {${body && ` ${body} `}}`;
}
