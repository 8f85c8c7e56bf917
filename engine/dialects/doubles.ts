import { printString } from '../code/literals.js';
import type { Scope } from '../code/scope.js';
import { nodesIn } from '../code/uses.js';
import type { Double } from '../model/double.js';
import type { Place } from '../model/operation.js';
import type { Sequence } from '../model/sequence.js';
import type { Answer, Value } from '../model/value.js';
import type { Dialect } from './dialect.js';
import type { HelperRecipe } from './helper.js';

type Print = (value: Value) => string;

const SETTERS = { return: 'mockReturnValue', resolve: 'mockResolvedValue', reject: 'mockRejectedValue' };
const ANY_FUNCTION = '(...args: never[]) => unknown';

/** The expression for a double that records its calls. With `place`, it also puts it there until the test ends. */
export function printDouble(scope: Scope, dialect: Dialect, double: Double, print: Print, place?: Place): string {
  const { answers } = double.body;
  const api = dialect.mocks?.(scope);
  const mock = () => {
    if (api) return `${api}.fn()${settersOf(scope, answers, print, scope.typescript && api !== 'vi')}`;
    const each = answers.map((answer) => implementationOf(scope, answer, print));
    return dialect.record(scope, each.length > 1 ? scope.helper('inTurn', ...each) : (each[0] ?? '() => {}'));
  };
  if (!place) return mock();
  if (place.in === 'module')
    return `${scope.world()}.answer(${printString(place.module)}, ${printString(place.member)}, ${mock()})`;
  const member = [place.in === 'global' ? 'globalThis' : scope.exported(place.of), printString(place.key)];
  if (!api) return scope.helper('replace', ...member, mock());
  return `${api}.spyOn(${member.join(', ')})${settersOf(scope, answers, print, scope.typescript)}`;
}

/** What a test that spies does first. */
export function printSpyPins(scope: Scope, dialect: Dialect, sequence: Sequence): string[] {
  const spies = sequence.some(({ operation }) => operation.kind === 'double' && operation.place.in !== 'module');
  return spies && dialect.mocks ? [`${scope.helper('restoreSpies')};`] : [];
}

/** An answer has only what the code reads of it, so its declared type is set aside where `casts`. */
function settersOf(scope: Scope, answers: readonly Answer[], print: Print, casts: boolean): string {
  const setters = answers.map((answer, index) => {
    const { how, values } = answer;
    const once = index < answers.length - 1 ? 'Once' : '';
    if (how === 'this' && answers.length === 1) return '.mockReturnThis()';
    // An emitter starts when it is made.
    const isValue = how in SETTERS && nodesIn(values, 'emitter').length === 0;
    const code = isValue ? print(values[0]) : implementationOf(scope, answer, print);
    const given = casts ? `${isValue ? code : `(${code})`} as never` : code;
    return `.${isValue ? SETTERS[how as keyof typeof SETTERS] : 'mockImplementation'}${once}(${given})`;
  });
  return setters.join('');
}

function implementationOf(scope: Scope, { how, values, at = 0 }: Answer, print: Print): string {
  if (how === 'this') return scope.helper('returningThis');
  if (how === 'reply') return scope.helper('callingBack', String(at), ...values.map(print));
  const code = print(values[0]);
  if (how === 'throw') return `() => { throw ${code}; }`;
  if (how === 'reject') return `() => Promise.reject(${code})`;
  const body = values[0] === undefined ? '{}' : code.startsWith('{') ? `(${code})` : code;
  return `${how === 'resolve' ? 'async ' : ''}() => ${body}`;
}

export const DOUBLE_HELPERS: Readonly<Record<string, HelperRecipe>> = {
  callingBack: () => ({
    comment: 'Makes a function that passes `values` to the callback among its arguments.',
    parameters: 'position«: number», ...values«: unknown[]»',
    body: ['return (...args«: unknown[]») => «(»args[position]« as (...values: unknown[]) => unknown)»(...values);'],
  }),
  emitting: (scope) => ({
    comment: 'Makes an emitter with `members`, which emits each of `events` in the next turn.',
    parameters: 'events«: object», members«: object» = {}',
    body: [
      `const emitter = Object.assign(new ${scope.imported('node:events', 'EventEmitter')}(), members);`,
      'setImmediate(() => { for (const [name, value] of Object.entries(events)) emitter.emit(name, value); });',
      'return emitter;',
    ],
  }),
  inTurn: () => ({
    comment: 'Makes a function that does each of `answers` in turn, and then the last one again.',
    parameters: `...answers«: (${ANY_FUNCTION})[]»`,
    body: [
      'let calls = 0;',
      'return function («this: unknown, »...args«: unknown[]») { return Reflect.apply(answers[Math.min(calls++, answers.length - 1)]« as () => unknown», this, args); };',
    ],
  }),
  replace: (scope, dialect) => ({
    comment: 'Puts a double in the place of a method during the test.',
    generics: '<T>',
    parameters: 'holder«: object», key«: string», double«: T»',
    body: [
      'const own = Object.getOwnPropertyDescriptor(holder, key);',
      'Object.defineProperty(holder, key, { value: double, configurable: true, writable: true });',
      dialect.cleanUp(
        scope,
        '() => { if (own) Object.defineProperty(holder, key, own); else Reflect.deleteProperty(holder, key); }',
      ),
      'return double;',
    ],
  }),
  restoreSpies: (scope, dialect) => ({
    comment: 'Brings back what the test has spied on, when it ends.',
    body: [dialect.cleanUp(scope, `() => { ${dialect.mocks!(scope)}.restoreAllMocks(); }`)],
  }),
  returningThis: () => ({
    comment: 'Makes a method that returns its object, as those of a query builder do.',
    body: ['return function («this: unknown») { return this; };'],
  }),
};
