import type { Primitive } from '../../engine/model/value.js';
import type { Kind } from '../builtins.js';
import { obtain, tally } from '../maps.js';

/** How firmly a use points to a kind. */
export const CERTAIN = 3;
export const LIKELY = 2;
export const POSSIBLE = 0.7;

/** What the code does with one value: a variable, a field of a class, or a property of another such value. */
export class Usage {
  readonly votes = new Map<Kind, number>();
  readonly literals = new Set<Primitive>();
  /** The properties that are read, methods among them. */
  readonly fields = new Map<string, Usage>();
  /** The other usages that the value goes on to, each with the share of its evidence that applies here. */
  readonly flows = new Map<Usage, number>();
  /** Of `value[0]`, `value[i]` and iteration. */
  element?: Usage;
  /** Of `value[key]`. */
  entry?: Usage;
  /** Set where it is called: the kinds of the arguments, and what is done with the result. */
  call?: { readonly args: (Kind | undefined)[]; readonly result: Usage };
  /** It is tested for being there, or given a default. */
  optional = false;
  /** An object stands in for it when it is missing. */
  defaulted = false;
  /** It is the condition of a branch. */
  tested = false;
  private survey: (() => void) | undefined;

  /** `survey` gathers the evidence when it is first needed, so that following a flow never recurses. */
  constructor(survey?: (usage: Usage) => void) {
    this.survey = survey && (() => survey(this));
  }

  surveyed(): this {
    const { survey } = this;
    this.survey = undefined;
    survey?.();
    return this;
  }

  vote(kind: Kind | undefined, weight: number): void {
    if (kind !== undefined) tally(this.votes, kind, weight);
  }

  flowInto(other: Usage | undefined, share = 1): void {
    if (other && other !== this) this.flows.set(other, Math.max(share, this.flows.get(other) ?? 0));
  }

  field(name: string): Usage {
    return obtain(this.fields, name, () => new Usage());
  }

  elements(): Usage {
    this.element ??= new Usage();
    return this.element;
  }

  entries(): Usage {
    this.entry ??= new Usage();
    return this.entry;
  }

  called(args: readonly (Kind | undefined)[]): Usage {
    this.vote('function', CERTAIN);
    this.call ??= { args: [], result: new Usage() };
    for (const [i, kind] of args.entries()) this.call.args[i] ??= kind;
    return this.call.result;
  }
}
