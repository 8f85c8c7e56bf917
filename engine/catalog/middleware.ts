import { doubleOf } from '../model/double.js';
import type { Entry, Value } from '../model/value.js';
import type { Signature } from './method.js';

const record = (...entries: Entry[]): Value => ({ kind: 'object', entries });
const REQUEST = ['params', 'query', 'headers', 'body'].map((part): Entry => [part, record()]);

/** What each parameter starts as. Those with a double gain the other members that the code uses. */
const PARAMETERS: readonly (readonly [name: RegExp, letter: string, value: Value])[] = [
  [/^_?(err|error)$/, 'e', { kind: 'error', type: 'Error', message: 'It failed' }],
  [/^_?req(uest)?$/, 'q', record(...REQUEST)],
  [/^_?(res(ponse)?|reply)$/, 's', record(['status', doubleOf([{ how: 'this', values: [] }])])],
  [
    /^_?(ctx|context)$/,
    'c',
    record(...REQUEST.slice(0, -1), ['request', record(['body', record()])], ['state', record()]),
  ],
  [/^_?next$/, 'n', doubleOf([{ how: 'return', values: [undefined] }])],
];

/** For a function such as `(req, res, next)` or `(ctx, next)`: the arguments with which people call one in a test. */
export function middlewareArguments({ slots }: Signature): Value[] | undefined {
  const found = slots.map(({ name }) => PARAMETERS.find(([pattern]) => pattern.test(name)));
  const shape = found.map((one) => one?.[1] ?? '?').join('');
  return /^(e?qsn?|cn)$/.test(shape) ? found.map((one) => one![2]) : undefined;
}
