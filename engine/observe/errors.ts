import { isPrivateName } from '../catalog/method-pool.js';
import type { Holder } from '../execute/exports.js';

/** What has a check of its own, or differs between systems. */
const APART = /^(message|name|stack|errno|syscall)$/;
const MOST_FIELDS = 6;

/** The names of what an error carries besides its message: its public fields that are set, and its cause. */
export function fieldsOfError(error: object): string[] {
  const isData = (key: string) => Object.getOwnPropertyDescriptor(error, key)?.value !== undefined;
  const keys = [...new Set([...Object.keys(error), 'cause'])];
  return keys
    .filter(
      (key) => isData(key) && !APART.test(key) && !isPrivateName(key) && typeof (error as Holder)[key] !== 'function',
    )
    .slice(0, MOST_FIELDS);
}

const GLOBAL_ERRORS = [
  'TypeError',
  'RangeError',
  'SyntaxError',
  'ReferenceError',
  'URIError',
  'EvalError',
  'AggregateError',
  'Error',
];

/** The nearest of the language's classes of errors that `error` belongs to. */
export function globalClassOf(error: Error): string {
  return GLOBAL_ERRORS.find((name) => error instanceof (Reflect.get(globalThis, name) as ErrorConstructor))!;
}
