import { type Field, type Type, UNKNOWN } from '../model/type.js';
import type { Entry } from '../model/value.js';
import type { Kind } from './kinds.js';
import type { Slot } from './slot.js';
import { isWebType, WEB_ARGUMENTS } from './web-arguments.js';

const MOST_FIELDS = 60;

/** One sort of value that a slot may take. */
export class Choice {
  weight: number;
  /** For an object: the fields that are known, declared or learnt. */
  readonly fields: Field[];
  /** How many calls had a value of this choice, and how many of them went through cleanly. */
  tries = 0;
  clean = 0;
  private template: RegExp | undefined;
  private parts: Map<string, Slot> | undefined;

  constructor(
    private readonly slot: Slot,
    readonly kind: Kind,
    readonly type: Type,
    public prior: number,
    public oddness: number,
    /** The same kind as the code uses it, where `type` is declared. */
    private readonly used?: Type,
  ) {
    this.weight = prior;
    this.fields = type.kind === 'object' ? type.fields.slice(0, MOST_FIELDS) : [];
    if (used?.kind === 'object' && this.fields.length === 0) for (const { name } of used.fields) this.learnField(name);
  }

  /** Whether its type is declared, so that a value which strays from it is wrong. */
  get strict(): boolean {
    return this.slot.declared;
  }

  get deferring(): boolean {
    return this.slot.context.deferring;
  }

  /** Whether the caller chooses its keys. */
  get isDictionary(): boolean {
    if (this.slot.context.namedKeys) return false;
    return this.type.kind !== 'object' || this.type.fields.length === 0 || this.type.index !== undefined;
  }

  /** Whether a call went through cleanly with a value of this choice. */
  record(clean: boolean): void {
    this.tries++;
    if (clean) this.clean++;
    this.weight = this.prior * Math.max(0.04, (this.clean + 2) / (this.tries + 2));
  }

  learnField(name: string): void {
    if (this.fields.length >= MOST_FIELDS || this.fields.some((field) => field.name === name)) return;
    this.fields.push({ name, type: UNKNOWN, optional: true });
  }

  hasField(name: string): boolean {
    return this.fields.some((field) => field.name === name);
  }

  /** How well an object fits: a point for each field that it has, less a little for each that it must have and lacks. */
  fitOf(entries: readonly Entry[]): number {
    let fit = 0;
    for (const { name, optional } of this.fields)
      fit += entries.some(([key]) => key === name) ? 1 : optional ? 0 : -0.1;
    return fit;
  }

  field(name: string): Slot {
    if (!this.hasField(name)) return this.item(0);
    return this.part(`.${name}`, name, (type) =>
      type.kind === 'object' ? type.fields.find((field) => field.name === name)?.type : undefined,
    );
  }

  /** What it holds: an array's elements, a map's keys (0) and values (1), a dictionary's values, a callback's result. */
  item(position: number): Slot {
    const { type } = this;
    if (isWebType(this.kind)) return this.argument(WEB_ARGUMENTS[this.kind][position] ?? ['', UNKNOWN]);
    const index = type.kind === 'tuple' ? position : this.kind === 'Map' ? position % 2 : 0;
    return this.part(String(index), '', (from) => {
      if (from.kind === 'array') return from.of;
      if (from.kind === 'tuple' || from.kind === 'builtin') return from.of?.[index];
      return from.kind === 'function' ? from.returns : from.kind === 'object' ? from.index : undefined;
    });
  }

  /** Whether `text` is of the template literal type, if this is one. */
  takesText(text: string): boolean {
    if (this.type.kind !== 'string' || !this.type.template) return true;
    this.template ??= new RegExp(this.type.template.source, 's');
    return this.template.test(text);
  }

  private argument([name, type]: readonly [string, Type]): Slot {
    this.parts ??= new Map();
    if (!this.parts.has(name)) this.parts.set(name, this.slot.inner(name, type, UNKNOWN));
    return this.parts.get(name)!;
  }

  private part(key: string, name: string, select: (type: Type) => Type | undefined): Slot {
    let part = this.parts?.get(key);
    if (!part) {
      const own = select(this.type) ?? UNKNOWN;
      const used = this.slot.declared ? this.used && select(this.used) : own;
      part = this.slot.inner(name, this.slot.declared ? own : UNKNOWN, used ?? UNKNOWN);
      this.parts ??= new Map();
      this.parts.set(key, part);
    }
    return part;
  }
}
