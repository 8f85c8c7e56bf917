import { type Type, UNKNOWN } from '../model/type.js';
import type { Callback, CallbackBody, Value } from '../model/value.js';
import type { Random } from '../random.js';
import type { Choice } from '../slots/choice.js';
import type { Slot } from '../slots/slot.js';

/** A callback that suits `choice`. `result` makes a value for it to return. */
export function anyCallback(random: Random, choice: Choice, result: () => Value): Callback {
  const { type } = choice;
  const returns = type.kind === 'function' ? type.returns : undefined;
  const arity = type.kind === 'function' ? type.parameters.length : 0;
  const promised = returns?.kind === 'builtin' && returns.name === 'Promise';
  const body = random.chance(0.04) ? THROWS : bodyFor(random, returns?.kind ?? 'unknown', arity, result);
  const async = (promised && body.does === 'throw') || (choice.deferring && random.chance(0.15));
  return async ? { kind: 'callback', body, async } : { kind: 'callback', body };
}

/** Whether `callback`, as it is printed, could stand where a function of `type` is declared. */
export function fitsType({ async, body }: Callback, type: Type): boolean {
  if (type.kind !== 'function' || body.does === 'return') return true;
  const { parameters, returns } = type;
  // A bare `Function` says no more than that.
  if (parameters.length === 0 && returns.kind === 'unknown') return true;
  const promises = returns.kind === 'builtin' && returns.name === 'Promise';
  if (promises && !async) return false;
  const result = promises ? (returns.of?.[0] ?? UNKNOWN) : returns;
  const gives = (kind: Type['kind']) => result.kind === 'undefined' || mayBe(result, kind);
  const takes = (position: number, kind: Type['kind']) =>
    position < parameters.length && mayBe(parameters[position]!, kind);
  switch (body.does) {
    case 'throw':
    case 'answer':
    case 'construct':
      return true;
    case 'echo':
      return body.position < parameters.length && gives(parameters[body.position]!.kind);
    case 'collect':
      return body.count <= parameters.length && gives('array');
    case 'reply':
      return takes(Math.max(0, parameters.length - 1), 'function');
    default: {
      const isArithmetic = '+-*'.includes(body.operator);
      return (
        takes(0, 'number') &&
        (body.does === 'apply' || takes(1, 'number')) &&
        gives(isArithmetic ? 'number' : 'boolean')
      );
    }
  }
}

const VISITOR = /^(visit|each|walk|iterat|predicate|filter|map|reduce|compar|listen|transform|replace|on[A-Z])/;

/** Whether the function that goes into `slot` may be one that is called once, with an error or else a result. */
export function takesNodeCallback(slot: Slot): boolean {
  const type = slot.choiceOf('function')?.type;
  const first = slot.declared && type?.kind === 'function' ? type.parameters[0] : undefined;
  const mayBeError = (one: Type): boolean =>
    one.kind === 'union'
      ? one.of.some(mayBeError)
      : /^(unknown|null|undefined)$/.test(one.kind) || ('name' in one && /Error/.test(String(one.name)));
  return !VISITOR.test(slot.name) && (first === undefined || mayBeError(first));
}

function mayBe(type: Type, kind: Type['kind']): boolean {
  if (type.kind === 'union') return type.of.some((member) => mayBe(member, kind));
  return type.kind === kind || type.kind === 'unknown' || type.kind === 'named' || kind === 'unknown';
}

const THROWS: CallbackBody = { does: 'throw', message: 'boom' };

function bodyFor(random: Random, returns: string, arity: number, result: () => Value): CallbackBody {
  const roll = random.below(100);
  const small = random.below(4);
  if (returns === 'undefined' && roll < 70) return { does: 'return', value: undefined };
  if (returns === 'boolean' && roll < 60) {
    const operator = random.pick(['<', '>', '==='] as const);
    return arity >= 2 && roll < 30 ? { does: 'combine', operator } : { does: 'apply', operator, operand: small };
  }
  if (returns === 'number' && arity >= 2 && roll < 70) return { does: 'combine', operator: '-' };
  if (returns !== 'unknown' && roll < 85) return { does: 'return', value: result() };

  switch (random.below(12)) {
    case 0:
      return { does: 'return', value: undefined };
    case 1:
      return { does: 'return', value: random.chance(0.5) };
    case 2:
    case 3:
      return { does: 'return', value: result() };
    case 4:
    case 5:
      return { does: 'echo', position: random.chance(0.7) ? 0 : random.between(1, 2) };
    case 6:
      return { does: 'collect', count: Math.min(3, Math.max(2, arity)) };
    case 7:
    case 8:
      return { does: 'combine', operator: random.pick(['+', '+', '-', '-', '<', '>', '==='] as const) };
    case 9:
    case 10:
      return { does: 'apply', operator: random.pick(['+', '*', '<', '>', '==='] as const), operand: small };
    default:
      return { does: 'reply', values: replyValues(random, result) };
  }
}

function replyValues(random: Random, result: () => Value): Value[] {
  const roll = random.below(6);
  if (roll === 0) return [];
  if (roll === 1) return [{ kind: 'error', type: 'Error', message: 'boom' }];
  return roll < 4 ? [null, result()] : [roll === 4 ? true : result()];
}
