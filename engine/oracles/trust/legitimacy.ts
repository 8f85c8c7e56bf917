import { type Method, slotAt } from '../../catalog/method.js';
import type { Execution } from '../../execute/execution.js';
import { usesDoubles } from '../../model/double.js';
import type { FindingKind } from '../../model/finding.js';
import type { Key } from '../../model/operation.js';
import { referencesOf } from '../../model/reindex.js';
import { isRequest } from '../../model/request.js';
import type { Statement } from '../../model/sequence.js';
import { isNode, type Value } from '../../model/value.js';
import { kindOfValue } from '../../slots/kinds.js';
import { Oddness, type Slot, takesText } from '../../slots/slot.js';
import type { OracleContext } from '../context.js';
import { Input } from './inputs.js';
import { Trust } from './levels.js';
import { trustInRequest } from './requests.js';

/**
 * From 0 to 1: how surely a careful user might make these calls. It is that of the least legitimate input, since an
 * object is only as good as the calls that built it.
 */
export function legitimacyOf(execution: Execution, kind: FindingKind, context: OracleContext): number {
  // Nothing says that the real dependency could have answered so.
  if (usesDoubles(execution.sequence)) return 0;
  const judged = context.methodAt(execution, execution.at);
  let least: number = Trust.full;
  for (let at = 0; at <= execution.at && least > Trust.junk; at++) {
    const method = context.methodAt(execution, at);
    // Nothing says which values a variable may have.
    if (execution.sequence[at]!.operation.kind === 'environment') least = Math.min(least, Trust.doubtful);
    if (!method) continue;
    if (isRequest(method.operation)) {
      least = Math.min(least, trustInRequest(method, execution.sequence[at]!.args));
      continue;
    }
    if (kind === 'collection' && changesCounting(execution.sequence[at]!)) least = Math.min(least, Trust.doubtful);
    const inputOf = (slot: Slot) => new Input(slot, kind, method === judged, execution, context);
    least = Math.min(least, trustInCall(execution, at, method, kind), trustInArguments(execution, at, method, inputOf));
  }
  return least;
}

/** Whether this is a call to make at all, and on these objects. */
function trustInCall(
  execution: Execution,
  at: number,
  { oddness, operation, pure }: Method,
  kind: FindingKind,
): number {
  const { sequence } = execution;
  // A promise that is not waited for leaves its object half way.
  if (sequence[at]!.held) return Trust.doubtful;
  // A class that is called without `new` may or may not be ready for that.
  if (operation.kind === 'assign' || oddness > (failsAt(execution, at) || kind === 'pollution' ? 0 : 1))
    return Trust.doubtful;
  if (!pure) {
    const references = referencesOf(sequence[at]!);
    const [own, ...given] = references.map((index) => execution.results[index]);
    const takesItself = sequence[at]!.receiver !== undefined && given.includes(own);
    // What was read from a field is still its owner's, and is not for the caller to change or hand on.
    if (takesItself || references.some((index) => sequence[index]!.operation.kind === 'get')) return Trust.doubtful;
  }
  return oddness > 0 ? Trust.likely : Trust.full;
}

function trustInArguments(execution: Execution, at: number, method: Method, inputOf: (slot: Slot) => Input): number {
  const { args, receiver } = execution.sequence[at]!;
  const { signature, facts } = method;
  const { slots, variadic, declared, required } = signature;
  if ((args.length > slots.length && !variadic) || (args.length < required && declared)) return Trust.junk;
  // Nothing says how many arguments a function wants that reads them all from `arguments`.
  const isBlind = !declared && variadic && slots.length === 0 && failsAt(execution, at);
  let least: number = isBlind ? Trust.marginal : Trust.full;
  for (const [i, arg] of args.entries()) {
    const slot = slotAt(signature, i);
    // An object that a method rewires is one of the subject's own parts, which no literal can stand in for.
    const isPart = !slot.declared && facts?.effects.writesArguments.includes(i);
    if (receiver !== undefined && (isPart || lacksMembers(arg, slot) || isForged(arg, slot, method)))
      least = Math.min(least, Trust.doubtful);
    if (typeof arg === 'string' && wantsList(slot)) least = Math.min(least, Trust.doubtful);
    least = Math.min(least, inputOf(slot).trustIn(arg));
  }
  for (let i = args.length; i < (declared ? 0 : isBlind ? 1 : slots.length); i++)
    least = Math.min(least, inputOf(slotAt(signature, i)).trustInOmission(i < required || i === 0));
  return least;
}

/** A setting may weigh the items, and a node that is linked in twice is in one place only. */
function changesCounting(statement: Statement): boolean {
  const references = referencesOf(statement);
  return statement.operation.kind === 'set' || new Set(references).size < references.length;
}

/** Whether a literal has a field of the receiver's, and so poses as another object of its class. */
function isForged(value: Value, { declared }: Slot, { receiver }: Method): boolean {
  if (declared || !isNode(value) || value.kind !== 'object') return false;
  const isField = (key: Key) =>
    receiver?.methods.some(({ operation }) => operation.kind === 'get' && operation.key === key);
  return value.entries.some(([key]) => isField(key));
}

/** Code that only indexes or iterates gets by on a text, though its parameter is named for a list. */
function wantsList(slot: Slot): boolean {
  const fitsList = [slot.choiceOf('array'), slot.choiceOf('Iterable')].some((own) => own?.oddness === Oddness.ordinary);
  return !slot.declared && !takesText(slot) && fitsList && /[^su]s$|iterable|list|arr/i.test(slot.name);
}

const failsAt = (execution: Execution, at: number): boolean => execution.ended !== 'returned' && at === execution.at;

/** Whether a primitive or an array stands where the code reads the fields of an object, and may get by on `undefined`. */
function lacksMembers(value: Value, slot: Slot): boolean {
  const kind = kindOfValue(value);
  if (slot.declared || (kind !== 'number' && kind !== 'string' && kind !== 'array' && kind !== 'boolean')) return false;
  if (slot.examples.some((example) => kindOfValue(example) === kind)) return false;
  return slot.choices.some(
    ({ oddness, type, fields }) =>
      oddness === Oddness.ordinary &&
      (type.kind === 'instance' || fields.some(({ name }) => !(name in [] || name in Object('')))),
  );
}
