import type { Method, RuntimeType } from '../catalog/method.js';
import { LONG_ALLOWANCE } from '../execute/sequence-runner.js';
import { Draft, type Recipe } from '../inputs/draft.js';
import { traitsOf } from '../model/operation.js';
import type { RecordedCall } from '../model/recorded-call.js';
import type { Sequence } from '../model/sequence.js';
import { isNode, rewrite, type Value } from '../model/value.js';
import type { Search } from '../search/search.js';

const LONGEST_HISTORY = 16;
const LONGEST_SEQUENCE = 40;
const CALLBACK: Value = { kind: 'callback', body: { does: 'echo', position: 0 } };

/** Turns the calls that tests made, which name functions, into sequences of the operations that lead to those. */
export class CallResolver {
  /** By the id of the call that gave the object, with all that has changed it since. */
  private readonly recipes = new Map<number, Recipe>();
  private readonly latest = new Map<RuntimeType, Recipe>();

  constructor(private readonly search: Search) {}

  /** Undefined if no user of the package could make the call, as for a function that is not exported. */
  resolve(call: RecordedCall): Sequence | undefined {
    const given = this.recipes.get(call.receiver ?? -1);
    const method = this.methodOf(call, given?.types[given.index]);
    if (!method || method.role === 'omitted') return undefined;
    const draft = new Draft();
    const places = new Map<Recipe, number>();
    const place = (recipe: Recipe | undefined) => {
      if (recipe && !places.has(recipe)) places.set(recipe, draft.adopt(recipe));
      return recipe ? places.get(recipe)! : -1;
    };
    const isGiven = given !== undefined && given.types[given.index] === method.receiver;
    const receiver = method.receiver && place(isGiven ? given : this.anyOf(method.receiver));
    let isWhole = receiver !== -1;
    const resolveValue = (value: Value): Value => {
      if (isNode(value) && value.kind === 'export') return this.functionNamed(value.of.path[0]);
      if (!isNode(value) || value.kind !== 'ref') return value;
      const index = place(this.recipes.get(value.index));
      isWhole &&= index >= 0;
      return { kind: 'ref', index };
    };
    const args = call.args.map((arg) => rewrite(arg, resolveValue));
    const { operation } = method;
    const index = draft.push({ operation, receiver, args: traitsOf(operation).does === 'write' ? [args[0]] : args });
    if (!isWhole || index >= LONGEST_SEQUENCE) return undefined;

    const sequence = draft.statements;
    const types = this.typesOf(sequence);
    if (types && sequence.length <= LONGEST_HISTORY) {
      if (types[index] && call.id >= 0) this.keep(call.id, { sequence, types, index });
      if (isGiven && !method.pure && call.id >= 0) this.keep(call.receiver!, { sequence, types, index: receiver! });
    }
    return sequence;
  }

  private methodOf({ fn, constructs, id }: RecordedCall, receiver: RuntimeType | undefined): Method | undefined {
    const { pool } = this.search.catalog;
    const named = constructs === undefined ? undefined : pool.get(`new ${constructs}`);
    if (named) return named;
    const isMade = ({ operation }: Method) => operation.kind === 'construct';
    const fitting = pool.methods.filter((one) => one.fn === fn && isMade(one) === (constructs !== undefined));
    const exported = fitting.filter((one) => !one.receiver);
    // Closures of one function cannot be told apart, so they share the calls.
    const own = receiver && fitting.find((one) => one.receiver === receiver);
    return own ?? exported[Math.abs(id) % exported.length] ?? fitting[0];
  }

  /** For a receiver of unknown origin: one that is exported, or whose class has no constructor, or else the latest. */
  private anyOf(type: RuntimeType): Recipe | undefined {
    const { length } = this.search.setup.targets;
    const source = [...type.producers].find(
      ({ operation: { kind }, fn }) => kind === 'read' || (kind === 'construct' && fn === length),
    );
    if (!source) return this.latest.get(type);
    return { sequence: [{ operation: source.operation, args: [] }], types: [type], index: 0 };
  }

  /** A function of the test's own becomes a plain callback. */
  private functionNamed(name: unknown): Value {
    for (const [live, of] of name ? this.search.catalog.exports : [])
      if (typeof live === 'function' && live.name === name) return { kind: 'export', of };
    return CALLBACK;
  }

  /** Running it also brings the operations of its results into the pool. Undefined if it does not return. */
  private typesOf(sequence: Sequence): Recipe['types'] | undefined {
    const { runner, catalog } = this.search;
    if (runner.hazards.forbids(sequence)) return undefined;
    const { ended, results } = runner.run(sequence, LONG_ALLOWANCE);
    return ended === 'returned' ? results.map((result) => catalog.types.typeOf(result)) : undefined;
  }

  private keep(id: number, recipe: Recipe): void {
    this.recipes.set(id, recipe);
    this.latest.set(recipe.types[recipe.index]!, recipe);
  }
}
