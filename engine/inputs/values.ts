import type { Catalog } from '../catalog/catalog.js';
import type { RuntimeType } from '../catalog/method.js';
import type { ExportPath, Key } from '../model/operation.js';
import type { BuiltinName } from '../model/type.js';
import { childrenOf, type Entry, isNode, type Value } from '../model/value.js';
import type { Random } from '../random.js';
import type { Choice } from '../slots/choice.js';
import { kindOfValue } from '../slots/kinds.js';
import type { Slot } from '../slots/slot.js';
import { anyBuiltin, PORTABLE } from './builtins.js';
import { anyCallback } from './callbacks.js';
import type { Draft } from './draft.js';
import { anyMember } from './enums.js';
import type { Lexicon } from './lexicon.js';
import { anyNumber } from './numbers.js';
import { anyString, type StringSources, WORDS } from './strings.js';

/** Where objects of the subject's own types come from. Each answer is an index into the draft, or -1. */
export interface Supplier {
  instance(draft: Draft, name: string): number;
  anyObject(draft: Draft, form?: RuntimeType['form']): number;
  /** Now and then, plain data that a call gives. */
  data(draft: Draft, choice: Choice): number;
}

const LENGTHS = [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 6, 8];
const DEEPEST = 7;

/** Makes values for slots. */
export class Values implements StringSources {
  private readonly exportedFunctions: ExportPath[];

  constructor(
    readonly random: Random,
    readonly lexicon: Lexicon,
    private readonly catalog: Catalog,
    private readonly supplier: Supplier,
    /** Whether to go beyond GRT's seeds, constants and earlier results. */
  ) {
    this.exportedFunctions = [...catalog.exports].flatMap(([live, of]) => (typeof live === 'function' ? [of] : []));
  }

  any(slot: Slot, draft: Draft, depth = 0): Value {
    const { random } = this;
    const roll = random.below(1000);
    if (roll < 200 && slot.examples.length > 0) return random.pick(slot.examples);
    if (roll > 850 && slot.samples.length > 0) return random.pick(slot.samples);
    if (roll >= 200 && roll < 206 && depth < 3) return this.exotic(slot, draft, depth);
    return this.of(slot.pick(random), slot, draft, depth);
  }

  of(choice: Choice, slot: Slot, draft: Draft, depth = 0): Value {
    const { random } = this;
    const { type } = choice;
    switch (type.kind) {
      case 'number': {
        const number =
          (random.chance(0.1) ? this.usedIn(draft, 'number') : undefined) ?? anyNumber(random, this.lexicon);
        return slot.admits(number, random) ? number : random.below(10);
      }
      case 'string':
        return (random.chance(0.2) ? this.usedIn(draft, 'string') : undefined) ?? anyString(this, slot);
      case 'boolean':
        return random.chance(0.6);
      case 'literal':
        return (type.name && anyMember(random, this.catalog, type, slot)) ?? type.value;
      case 'null':
        return null;
      case 'bigint':
        return BigInt(Math.trunc(anyNumber(random, this.lexicon) % 1e15) || 0);
      case 'symbol':
        return { kind: 'symbol', name: random.pick(WORDS) };
      case 'array':
        return (
          this.returned(choice, draft, depth) ??
          this.produced('array') ?? { kind: 'array', items: this.items(choice, draft, depth) }
        );
      case 'tuple':
        return { kind: 'array', items: type.of.map((_, i) => this.any(choice.item(i), draft, depth + 1)) };
      case 'object':
        return (
          this.pooled(draft, depth, 0.04, 'object') ??
          this.returned(choice, draft, depth) ??
          this.produced('object') ??
          this.object(choice, draft, depth)
        );
      case 'function':
        return this.callable(choice, draft, depth);
      case 'builtin':
        return this.builtin(type.name, choice, slot, draft, depth);
      case 'instance': {
        const index = depth < 4 ? this.supplier.instance(draft, type.name) : -1;
        if (index >= 0) return { kind: 'ref', index };
        // It may gain doubles for its methods.
        if (slot.declared && slot.context.deferring && random.chance(0.7)) return { kind: 'object', entries: [] };
        return this.object(slot.choiceOf('object') ?? choice, draft, depth);
      }
      default:
        return undefined;
    }
  }

  /** A key for an object whose keys are the caller's to choose. */
  key(draft: Draft): Key {
    const { random, lexicon } = this;
    const roll = random.below(100);
    if (roll < 15) return lexicon.name() ?? 'a';
    if (roll < 22) return lexicon.string() ?? 'a';
    if (roll < 32) return (this.usedIn(draft, 'string') as string | undefined) ?? 'a';
    if (roll === 32) return random.pick(['__proto__', 'constructor', 'length', '0', '']);
    return roll === 33 || roll === 34
      ? { registered: random.pick(WORDS) }
      : WORDS[random.below(roll < 80 ? 2 : WORDS.length)]!;
  }

  private items(choice: Choice, draft: Draft, depth: number): Value[] {
    const { random } = this;
    const length = depth >= 4 ? random.below(depth >= DEEPEST ? 1 : 2) : Math.min(random.pick(LENGTHS), 8 >> depth);
    const slot = choice.item(0);
    // Most arrays hold one sort of thing.
    const sort = random.chance(0.75) ? slot.pick(random) : undefined;
    if (sort?.type.kind === 'number' && random.chance(0.4)) return Array.from({ length }, (_, i) => i + 1);
    const items: Value[] = [];
    const uniform =
      sort !== undefined && sort.type.kind !== 'literal' && slot.samples.length + slot.examples.length === 0;
    for (let i = 0; i < length; i++) {
      items.push(
        uniform || (sort && random.chance(0.6))
          ? this.of(sort, slot, draft, depth + 1)
          : this.any(slot, draft, depth + 1),
      );
    }
    return items;
  }

  private object(choice: Choice, draft: Draft, depth: number): Value {
    const { random } = this;
    const entries: Entry[] = [];
    if (depth >= DEEPEST) return { kind: 'object', entries };
    const { fields } = choice;
    const share = depth > 3 ? 0.15 : random.chance(0.15) ? 0.9 : Math.min(0.55, 1.6 / fields.length);
    for (const { name, optional } of fields) {
      const wanted = optional ? entries.length < 8 && random.chance(share) : random.chance(choice.strict ? 0.99 : 0.8);
      if (wanted) entries.push([name, this.any(choice.field(name), draft, depth + 1)]);
    }
    const isDictionary = choice.isDictionary && (fields.length === 0 || random.chance(0.6));
    for (let extra = isDictionary || random.chance(0.05) ? random.below(depth > 1 ? 2 : 4) : 0; extra > 0; extra--) {
      const key = this.key(draft);
      if (!hasKey(entries, key)) entries.push([key, this.any(choice.item(0), draft, depth + 1)]);
    }
    return random.chance(0.01) ? { kind: 'object', entries, bare: true } : { kind: 'object', entries };
  }

  private callable(choice: Choice, draft: Draft, depth: number): Value {
    const { random, exportedFunctions } = this;
    const pooled = this.pooled(draft, depth, 0.3, 'function');
    if (pooled) return pooled;
    if (exportedFunctions.length > 0 && random.chance(0.03))
      return { kind: 'export', of: random.pick(exportedFunctions) };
    return anyCallback(random, choice, () =>
      depth < DEEPEST ? this.any(choice.item(0), draft, depth + 2) : undefined,
    );
  }

  private builtin(name: BuiltinName, choice: Choice, slot: Slot, draft: Draft, depth: number): Value {
    return anyBuiltin(this.random, name, {
      items: () => this.items(choice, draft, depth),
      item: (position) => this.any(choice.item(position), draft, depth + 1),
      text: () => anyString(this, slot),
      constant: () => this.lexicon.string(),
    });
  }

  /** A value of a kind that nothing suggests for the slot. */
  private exotic(slot: Slot, draft: Draft, depth: number): Value {
    const kind = this.random.pick([...PORTABLE, 'bigint', 'symbol'] as const);
    return this.pooled(draft, depth, 0.4) ?? this.of(slot.strayOf(kind), slot, draft, depth + 1);
  }

  private pooled(draft: Draft, depth: number, chance: number, form?: RuntimeType['form']): Value {
    const index = depth < 3 && this.random.chance(chance) ? this.supplier.anyObject(draft, form) : -1;
    return index >= 0 ? { kind: 'ref', index } : undefined;
  }

  private returned(choice: Choice, draft: Draft, depth: number): Value {
    const index = depth === 0 ? this.supplier.data(draft, choice) : -1;
    return index >= 0 ? { kind: 'ref', index } : undefined;
  }

  /** Now and then, a copy of data that the subject has returned. */
  private produced(kind: 'array' | 'object'): Value {
    const value = this.random.chance(0.08) ? this.lexicon.producedData() : undefined;
    return kindOfValue(value) === kind ? value : undefined;
  }

  /** A primitive that the sequence already uses, so that a key which was set is also asked for. */
  private usedIn(draft: Draft, kind: 'number' | 'string'): Value {
    const statements = draft.base?.sequence ?? draft.statements;
    if (statements.length === 0) return undefined;
    let options = this.random.pick(statements).args;
    for (let depth = 0; depth < 3 && options.length > 0; depth++) {
      const value = this.random.pick(options);
      if (!isNode(value)) return typeof value === kind ? value : undefined;
      const key = value.kind === 'object' && value.entries.length > 0 ? this.random.pick(value.entries)[0] : undefined;
      if (typeof key === kind && this.random.chance(0.6)) return key as string;
      options = childrenOf(value);
    }
    return undefined;
  }
}

export function hasKey(entries: readonly Entry[], key: Key): boolean {
  return entries.some(
    ([other]) => other === key || (typeof key !== 'string' && JSON.stringify(other) === JSON.stringify(key)),
  );
}
