import type { Entry, Value } from '../model/value.js';
import type { Random } from '../random.js';
import type { Choice } from '../slots/choice.js';
import { PLAIN_WORDS } from '../slots/natural-values.js';
import { Oddness, type Slot } from '../slots/slot.js';
import type { Draft } from './draft.js';
import type { Values } from './values.js';

const DEEPEST = 3;
/** An object with no more fields than this gets nearly all of them. */
const FEW_FIELDS = 6;

/** One of `items`, the earlier the likelier. */
export function pickEarly<T>(random: Random, items: readonly T[]): T {
  return items[Math.floor(items.length * random.fraction() ** 2)]!;
}

/** What a person would first try in `slot`: a value that the docs or its name suggest, with every part filled in. */
export function naturalValue(values: Values, slot: Slot, draft: Draft, depth = 0): Value {
  const { random } = values;
  const { strings, numbers } = slot.naturals;
  if (slot.examples.length > 0 && random.chance(0.5)) return pickEarly(random, slot.examples);
  const usual = slot.choices.filter(
    ({ oddness, kind }) => oddness === Oddness.ordinary && !/^(null|undefined)$/.test(kind),
  );
  if (usual.length === 0 || depth > DEEPEST) return values.any(slot, draft, depth);
  const choice = random.weighted(usual);
  const part = (inner: Slot) => naturalValue(values, inner, draft, depth + 1);
  switch (choice.type.kind) {
    case 'string':
      return pickEarly(random, strings.length > 0 ? strings : PLAIN_WORDS);
    case 'number':
      return numbers.length > 0 ? pickEarly(random, numbers) : random.between(1, 5);
    case 'array':
      return { kind: 'array', items: Array.from({ length: random.between(1, 3) }, () => part(choice.item(0))) };
    case 'object':
      if (choice.fields.length > 0) return { kind: 'object', entries: naturalEntries(random, choice, part) };
  }
  return values.of(choice, slot, draft, depth);
}

function naturalEntries(random: Random, choice: Choice, part: (slot: Slot) => Value): Entry[] {
  const share = choice.fields.length <= FEW_FIELDS ? 0.8 : 2 / choice.fields.length;
  const wanted = choice.fields.filter(({ optional }) => !optional || random.chance(share));
  return wanted.map(({ name }) => [name, part(choice.field(name))]);
}
