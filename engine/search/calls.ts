import { type Method, type RuntimeType, slotAt } from '../catalog/method.js';
import type { Overload } from '../catalog/overloads.js';
import { takesNodeCallback } from '../inputs/callbacks.js';
import type { Draft, Recipe } from '../inputs/draft.js';
import { naturalValue } from '../inputs/natural.js';
import { tidy } from '../inputs/numbers.js';
import { fuzzed } from '../inputs/strings.js';
import { type Supplier, Values } from '../inputs/values.js';
import { traitsOf } from '../model/operation.js';
import { isNode, type Value } from '../model/value.js';
import type { Choice } from '../slots/choice.js';
import { Detective } from './detective.js';
import type { Search } from './search.js';
import { isOn } from './setup.js';

export const LONGEST_SEQUENCE = 100;
const NOISE = 30;
/** So many of an operation's first calls, beyond its examples, mostly get natural arguments; later a few do. */
const NATURAL = { first: 12, early: 0.7, late: 0.08 };
const DONE: Value = { kind: 'done' };

/** Adds calls to a draft, with receivers and arguments from the pools. */
export class Calls implements Supplier {
  readonly values: Values;
  private readonly detective: Detective | undefined;
  /** How often Impurity fuzzes an input. Our own heuristics have less need of noise. */
  private readonly fuzzing: number;
  private readonly impure = new Map<RuntimeType, { known: number; methods: Method[] }>();
  private current: Method | undefined;

  constructor(private readonly search: Search) {
    const { setup } = search;
    this.values = new Values(search.random, search.lexicon, search.catalog, this);
    this.detective = isOn(setup, 'detective') ? new Detective(search) : undefined;
    this.fuzzing = isOn(setup, 'impurity') ? (setup.strategy === 'auto' ? 0.04 : 0.25) : 0;
  }

  /** Appends a call of `method`, on the statement `on` if given. False if no receiver could be had. */
  add(draft: Draft, method: Method, on?: number): boolean {
    const receiver = method.receiver && (on ?? this.receiverFor(draft, method.receiver));
    if (receiver === -1) {
      method.obstacle ??= `no ${method.receiver!.name} could be built to call it on; add one to \`factories\` in the config`;
      return false;
    }
    const outer = this.current;
    this.turnTo(method);
    const args = this.argumentsFor(draft, method);
    this.turnTo(outer);
    draft.push({ operation: method.operation, receiver, args }, method.result);
    return true;
  }

  /** From now on, makes values with the constants of `method`. */
  turnTo(method: Method | undefined): void {
    this.current = method;
    this.search.lexicon.turnTo(method);
  }

  /** The methods of `type` that may change it. */
  changersOf(type: RuntimeType): Method[] {
    let cached = this.impure.get(type);
    if (cached?.known !== type.methods.length) {
      cached = {
        known: type.methods.length,
        methods: type.methods.filter(({ pure, role }) => !pure && role !== 'omitted'),
      };
      this.impure.set(type, cached);
    }
    return cached.methods;
  }

  instance(draft: Draft, name: string): number {
    const { random, objects } = this.search;
    const fits = (type: RuntimeType) => type.lineage.includes(name);
    const reused = random.chance(draft.statements.length > 12 ? 0.9 : 0.3) ? draft.find(random, fits) : -1;
    if (reused >= 0) return reused;
    const types = objects.stocked.filter(fits);
    const operation = this.search.catalog.config.factories.get(name);
    if (operation && (types.length === 0 || random.chance(0.3))) return draft.push({ operation, args: [] });
    return this.supply(draft, types.length > 0 ? random.pick(types) : undefined, name);
  }

  anyObject(draft: Draft, form?: RuntimeType['form']): number {
    const { random, objects } = this.search;
    const fits = (type: RuntimeType) => form === undefined || type.form === form;
    const reused = random.chance(0.3) ? draft.find(random, fits) : -1;
    if (reused >= 0 || objects.stocked.length === 0) return reused;
    for (let tries = 0; tries < 3; tries++) {
      const type = random.pick(objects.stocked);
      if (fits(type)) return this.adopt(draft, objects.pick(type));
    }
    return -1;
  }

  data(draft: Draft, choice: Choice): number {
    const { random, catalog, data } = this.search;
    const { statements } = draft;
    // A handle that a call gave out means something only to the same sequence.
    if (choice.kind === 'object' && statements.length > 0 && random.chance(0.25)) {
      const index = random.below(statements.length);
      if (catalog.pool.get(statements[index]!.operation.id)?.givesRecords) return index;
    }
    return this.adopt(draft, data.offer(choice));
  }

  private receiverFor(draft: Draft, type: RuntimeType): number {
    const own = draft.find(this.search.random, (other) => other === type);
    return own >= 0 ? own : this.supply(draft, this.search.objects.has(type) ? type : undefined, type.name);
  }

  private supply(draft: Draft, type: RuntimeType | undefined, name: string): number {
    const { random, objects } = this.search;
    // Nothing else makes new objects of a type whose producers are not under test.
    const investigate = !type || (!this.search.isProducedByTargets(type) && random.chance(0.15));
    const recipe = (investigate ? this.detective?.build(name) : undefined) ?? (type && objects.pick(type));
    const index = this.adopt(draft, recipe);
    const adopted = draft.types[index];
    if (adopted && this.fuzzing > 0 && draft.statements.length < 20 && random.chance(0.25)) {
      const changers = this.changersOf(adopted);
      if (changers.length > 0) this.add(draft, random.pick(changers), index);
    }
    return index;
  }

  private adopt(draft: Draft, recipe: Recipe | undefined): number {
    return recipe && draft.statements.length + recipe.sequence.length < LONGEST_SEQUENCE ? draft.adopt(recipe) : -1;
  }

  private argumentsFor(draft: Draft, method: Method): Value[] {
    const { random, catalog } = this.search;
    const { signature, operation } = method;
    const args: Value[] = [];
    const count = this.countFor(method);
    if (method.calls < method.examples.length) return method.examples[method.calls]!.slice();
    if (signature.overloads && random.chance(0.5))
      return this.argumentsOfOverload(draft, method, random.pick(signature.overloads));
    const isEarly = method.calls < NATURAL.first + method.examples.length;
    const isNatural = random.chance(isEarly ? NATURAL.early : NATURAL.late);
    if (count > 0 && method.examples.length > 0 && random.chance(0.1)) return random.pick(method.examples).slice();
    for (let i = 0; i < count; i++) {
      // The same value twice is a case of its own for anything that compares or combines.
      const twice =
        i > 0 &&
        random.chance(0.06) &&
        signature.slots[i]?.choices[0]?.kind === signature.slots[i - 1]?.choices[0]?.kind;
      const slot = slotAt(signature, i);
      if (isNatural) args.push(naturalValue(this.values, slot, draft));
      else args.push(twice ? args[i - 1] : this.fuzz(this.values.any(slot, draft)));
    }
    const last = args[count - 1];
    const { files, deferring } = catalog.pool.context;
    const isCall = traitsOf(operation).does === 'call';
    if (
      isCall &&
      isNode(last) &&
      last.kind === 'callback' &&
      takesNodeCallback(slotAt(signature, count - 1)) &&
      random.chance(files ? 0.6 : deferring ? 0.15 : 0)
    )
      args[count - 1] = DONE;
    return args;
  }

  private argumentsOfOverload(draft: Draft, { signature }: Method, { parameters, required }: Overload): Value[] {
    const { random } = this.search;
    return parameters.slice(0, random.between(required, parameters.length)).map((choices, at) => {
      const slot = slotAt(signature, at);
      return choices.length > 0 ? this.values.of(random.pick(choices), slot, draft) : this.values.any(slot, draft);
    });
  }

  private countFor({ signature, operation }: Method): number {
    const { random } = this.search;
    const { slots, required, variadic, declared } = signature;
    if (!traitsOf(operation).takesAnyArguments) return slots.length;
    const roll = random.below(100);
    if (variadic && roll < 90) return slots.length + random.pick([0, 1, 1, 1, 2, 2, 3]);
    if (roll < 1) return slots.length + 1;
    if (roll < (declared ? 3 : 30)) return random.between(Math.min(slots.length, roll < 5 ? 0 : 1), slots.length);
    return roll < 60 ? random.between(required, slots.length) : slots.length;
  }

  private fuzz(value: Value): Value {
    const { random } = this.search;
    if (isNode(value) || this.fuzzing === 0 || !random.chance(this.fuzzing)) return value;
    if (typeof value === 'string') return fuzzed(random, value);
    if (typeof value !== 'number') return value;
    const noisy = value + NOISE * random.gaussian();
    return Number.isInteger(value) ? Math.round(noisy) + 0 : tidy(Math.round(noisy * 100) / 100);
  }
}
