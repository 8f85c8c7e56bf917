import { hasBody, Part, parametersIn, type RequestOperation } from '../model/request.js';
import { type Type, UNKNOWN } from '../model/type.js';
import { OBJECT_ID } from '../slots/natural-values.js';
import { Oddness, Slot, type SlotContext } from '../slots/slot.js';
import type { Signature } from './method.js';

const NAMES = ['params', 'query', 'headers', 'body'] as const;
/** Forms that an id is often checked for before it is looked up. */
const IDS = ['1', '2', OBJECT_ID, '3f2b8c1e-5a47-4d09-9b6e-2c8d1f7a4e30'];

/** `used` is what the code is known to read of each part. More is learnt as requests run. */
export function requestSignature(
  context: SlotContext,
  { method, path }: Pick<RequestOperation, 'method' | 'path'>,
  used: readonly (Type | undefined)[] = [],
): Signature {
  const own = { ...context, files: false, namedKeys: true };
  const parameters = parametersIn(path);
  const slots = NAMES.slice(0, hasBody(method) ? undefined : Part.body).map((name, part) => {
    const fields = part === Part.params ? parameters.map((key) => ({ name: key, type: TEXT, optional: false })) : [];
    return onlyOrdinary(new Slot(own, name, { kind: 'object', fields }, used[part] ?? UNKNOWN));
  });
  const params = slots[Part.params]!.choiceOf('object')!;
  for (const { name } of params.fields) {
    const slot = onlyOrdinary(params.field(name));
    for (const example of /id$/i.test(name) ? IDS : name === '*' ? ['unknown'] : ['example']) slot.showExample(example);
  }
  return { slots, rest: new Slot(own, '', UNKNOWN, UNKNOWN), variadic: false, required: slots.length, declared: true };
}

/** Keeps a slot from trying kinds of value that could not even be sent. */
export function onlyOrdinary(slot: Slot): Slot {
  for (const choice of slot.choices) if (choice.oddness >= Oddness.unsupported) choice.weight = choice.prior = 0;
  return slot;
}

const TEXT: Type = { kind: 'string' };
