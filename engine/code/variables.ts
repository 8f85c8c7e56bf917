import { memberName } from '../model/double.js';
import { type Operation, traitsOf } from '../model/operation.js';
import type { Sequence } from '../model/sequence.js';
import type { Step } from '../model/test-case.js';
import { isNode, type Value } from '../model/value.js';
import { camelCase, capitalised } from './names.js';
import { nodesIn } from './uses.js';

/** Types that say too little to name a variable while there is anything better. */
const VAGUE: Readonly<Record<string, string>> = {
  array: 'items',
  bigint: 'value',
  boolean: 'flag',
  function: 'fn',
  null: 'value',
  number: 'value',
  object: 'object',
  string: 'text',
  symbol: 'key',
  undefined: 'value',
};

const RESULT_NAMES: Readonly<Record<string, string>> = {
  route: 'response',
  handler: 'response',
  command: 'run',
  output: 'output',
  server: 'server',
  mount: 'app',
};

const LITERAL_NAMES: Readonly<Record<string, string>> = { array: 'items', file: 'filePath', regexp: 'pattern' };

/** What to call the result of statement `index`, best first. */
export function variableWishes(sequence: Sequence, steps: readonly Step[], index: number): string[] {
  const { operation, receiver, args, held } = sequence[index]!;
  const parameter = parameterTaking(sequence, steps, index);
  if (operation.kind === 'value') return [parameter || propertyHolding(sequence, index), literalName(args[0])];
  if (operation.kind === 'double') return ['', 'Mock'].map((end) => camelCase(memberName(operation.place)) + end);
  if (Object.hasOwn(RESULT_NAMES, operation.kind)) return [RESULT_NAMES[operation.kind]!];
  if (held) return ['promise'];
  const typeName = steps[index]?.type ?? (operation.kind === 'construct' ? operation.id.slice(4) : '');
  // What has no class is known by its maker: `createRouter()` is a router.
  const type = camelCase(typeName.replace(/^(create|make)(?=[A-Z].*\(\))/, ''));
  const last = index === sequence.length - 1;
  const property = propertyName(operation);
  if (type === '' || Object.hasOwn(VAGUE, type)) {
    return [property, parameter, last ? 'result' : '', VAGUE[type] ?? 'result'];
  }
  const made = traitsOf(operation).does === 'construct';
  // A parameter's name may suggest another type than the argument has.
  const second = parameter === 'other' ? parameter : `${receiver === undefined ? 'other' : 'next'}${capitalised(type)}`;
  return [property, type, last && !made ? 'result' : '', second];
}

export function argumentWishes(value: Value, parameter = ''): string[] {
  return [parameter.length > 1 ? camelCase(parameter) : '', literalName(value)];
}

function literalName(value: Value): string {
  if (!isNode(value)) return typeof value === 'string' ? 'text' : 'value';
  return value.kind === 'bytes' || value.kind === 'web'
    ? camelCase(value.type)
    : (LITERAL_NAMES[value.kind] ?? value.kind);
}

function propertyName(operation: Operation): string {
  if (operation.kind === 'iterate') return 'items';
  if (operation.kind === 'event') return 'emitted';
  if (operation.kind === 'get' && typeof operation.key === 'string') return camelCase(operation.key);
  const key = operation.kind === 'method' ? operation.key : 'of' in operation ? operation.of.path.at(-1) : undefined;
  return camelCase(typeof key === 'string' ? (/^(?:get|create|make)([A-Z].*)/.exec(key)?.[1] ?? '') : '');
}

/** The first parameter that the result is passed as, unless its name is a minifier's. */
function parameterTaking(sequence: Sequence, steps: readonly Step[], index: number): string {
  for (let at = index + 1; at < sequence.length; at++) {
    const position = sequence[at]!.args.findIndex((arg) => isNode(arg) && arg.kind === 'ref' && arg.index === index);
    const name = camelCase(steps[at]?.parameters[position] ?? '');
    if (name.length > 1) return name;
  }
  return '';
}

/** The first key under which the result stands in an object: `save` for `{ save: result }`. */
function propertyHolding(sequence: Sequence, index: number): string {
  const later = sequence.slice(index + 1).flatMap(({ args }) => args);
  const entries = [...nodesIn(later, 'object'), ...nodesIn(later, 'emitter')].flatMap((object) => object.entries ?? []);
  const [key] = entries.find(([, value]) => isNode(value) && value.kind === 'ref' && value.index === index) ?? [];
  return typeof key === 'string' && /^[a-z]\w+$/.test(key) ? key : '';
}
