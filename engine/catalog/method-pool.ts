import type { Declaration, Facts } from '../model/facts.js';
import type { Operation } from '../model/operation.js';
import type { Value } from '../model/value.js';
import { isVagueName, valuesNamed } from '../slots/natural-values.js';
import { Oddness, type SlotContext } from '../slots/slot.js';
import type { Probes } from '../world.js';
import type { Knowledge } from './knowledge.js';
import { type Method, type RuntimeType, type Signature, slotAt } from './method.js';
import { middlewareArguments } from './middleware.js';
import { signatureOf } from './signature.js';

/** Which operations are under test. Each list holds the sources of regular expressions over ids and file paths. */
export interface Selection {
  readonly only: readonly string[];
  readonly omit: readonly string[];
  /** For a class on its own: the ids of the operations outside `only` that are the sole way into some of its code. */
  readonly drivers?: readonly string[];
  readonly scope?: Scope;
}

/** Narrows a selection to the operations that lie in one of the files, or are one of the function targets. */
export interface Scope {
  readonly files: readonly string[];
  readonly functions: readonly number[];
}

export interface Candidate {
  readonly operation: Operation;
  /** The name that examples call it by. */
  readonly name: string;
  readonly live?: unknown;
  readonly receiver?: RuntimeType;
  readonly file?: string;
  readonly declaration?: Declaration | undefined;
  readonly signature?: Signature;
  readonly pure?: boolean;
  readonly aid?: boolean;
  /** It is never under test, whatever the selection. */
  readonly outsider?: boolean;
  readonly oddness?: number;
}

/** Every operation found so far. It grows as calls return new kinds of object. */
export class MethodPool {
  readonly methods: Method[] = [];
  /** Whether a class is being tested on its own. */
  readonly isAlone: boolean;
  private readonly deprecatedClasses = new Set<string>();
  private readonly byId = new Map<string, Method>();
  private readonly only: RegExp[];
  private readonly omit: RegExp[];
  private readonly drivers: ReadonlySet<string>;
  private readonly scope: ReadonlySet<string | number> | undefined;
  private readonly examples = new Map<string, (readonly Value[])[]>();
  /** What the documentation passes, by the name of the parameter. */
  private readonly shownByName = new Map<string, Value[]>();

  constructor(
    readonly knowledge: Knowledge,
    readonly probes: Probes,
    readonly context: SlotContext,
    selection: Selection,
  ) {
    this.only = selection.only.map((source) => new RegExp(source));
    this.omit = selection.omit.map((source) => new RegExp(source));
    this.drivers = new Set(selection.drivers);
    this.scope = selection.scope && new Set([...selection.scope.files, ...selection.scope.functions]);
    this.isAlone = selection.drivers !== undefined;
    this.addExamples(knowledge.facts.examples);
    const { functions, declarations } = knowledge.facts;
    const signatures = [...functions, ...declarations.map(({ name, overloads }) => ({ name, ...overloads[0] }))];
    for (const { name, parameters = [] } of signatures) {
      for (const [i, parameter] of parameters.entries()) {
        const shown = this.examples
          .get(name)
          ?.map((args) => args[i])
          .filter((arg) => typeof arg === 'string');
        if (shown) this.shownByName.set(parameter.name, [...(this.shownByName.get(parameter.name) ?? []), ...shown]);
      }
    }
  }

  /** Takes in calls that the documentation or the project's tests make, for the operations that are known and those to come. */
  addExamples(examples: Facts['examples']): void {
    for (const { callee, args } of this.context.mined ? examples : []) {
      this.examples.set(callee, [...(this.examples.get(callee) ?? []), args]);
      const method = this.get(callee);
      if (!method) continue;
      method.examples.push(args);
      showArguments(method, args);
    }
  }

  get(id: string): Method | undefined {
    return this.byId.get(id);
  }

  /** Whether it belongs to something other than what is under test. */
  isOutside({ role, operation }: Method): boolean {
    return role === 'outsider' || (role === 'aid' && this.drivers.has(operation.id));
  }

  add(candidate: Candidate): Method | undefined {
    const { operation, live, declaration, receiver } = candidate;
    if (this.byId.has(operation.id) || declaration?.internal) return undefined;
    const fn = live === undefined ? -1 : this.probes.functionOf(live);
    const facts = this.knowledge.factsOf(fn);
    if (facts?.internal && receiver && !declaration) return undefined;
    const file = this.knowledge.targets[fn]?.file ?? candidate.file ?? receiver?.methods[0]?.file ?? '';
    const length = typeof live === 'function' && typeof live.length === 'number' ? Math.min(live.length, 8) : 0;
    const isDeprecated = (declaration ?? facts)?.deprecated || this.deprecatedClasses.has(operation.owner);
    if (isDeprecated && operation.kind === 'construct') this.deprecatedClasses.add(operation.owner);
    // What is on its way out gets tests only where the user names it.
    const outsider =
      (isDeprecated && this.only.length === 0) ||
      candidate.outsider ||
      (this.scope && !this.scope.has(file) && !this.scope.has(fn));
    const signature =
      candidate.signature ?? signatureOf({ ...this.context, owner: receiver?.name }, facts, declaration, length);
    const isMain = 'of' in operation && operation.of.path.every((key) => key === 'default');
    const named = [...new Set([candidate.name, operation.id])].flatMap((name) => this.examples.get(name) ?? []);
    const shown = named.length === 0 && isMain ? [...(this.examples.get(operation.of.module) ?? [])] : named;
    const middleware = this.context.doubles ? middlewareArguments(signature) : undefined;
    const method: Method = {
      index: this.methods.length,
      operation,
      receiver,
      fn,
      file,
      facts,
      declaration,
      signature,
      examples: middleware ? [middleware, ...shown] : shown,
      pure: candidate.pure ?? (facts !== undefined && facts.effects.writes.length === 0 && !facts.effects.writesModule),
      role: this.roleOf([operation.id, operation.owner, file], { ...candidate, outsider }),
      // A request through the app tests the wiring too.
      oddness: candidate.oddness ?? (middleware ? Oddness.plausible : 0),
      calls: 0,
      successes: 0,
      gives: false,
      givesRecords: false,
      foreign: fn < 0 && typeof live === 'function' && 'of' in operation,
      result: undefined,
      obstacle: undefined,
    };
    const { slots, rest } = method.signature;
    for (const [i, slot] of [...slots, rest].entries()) {
      const names = i === 0 ? [slot.name, operation.id] : [slot.name];
      for (const sample of names.flatMap((name) => this.context.samples?.get(name) ?? [])) slot.showExample(sample);
    }
    for (const args of method.examples) showArguments(method, args);
    this.suggestValues(method, candidate.name);
    this.methods.push(method);
    this.byId.set(operation.id, method);
    receiver?.methods.push(method);
    return method;
  }

  /** Gives each parameter what the documentation passes to its namesakes elsewhere, and what its name suggests. */
  private suggestValues({ signature: { slots, rest } }: Method, name: string): void {
    for (const [i, slot] of [...slots, rest].entries()) {
      const named = (i === 0 && isVagueName(slot.name) ? [name, slot.name] : [slot.name]).flatMap(valuesNamed);
      const shown = slot.open ? [] : (this.shownByName.get(slot.name) ?? []);
      const isShown = slot.naturals.strings.length + slot.naturals.numbers.length > 0;
      // A name can mislead, so it has no say against the documentation.
      slot.suggest(isShown ? shown : isVagueName(slot.name) || shown.length === 0 ? [...named, ...shown] : shown);
    }
  }

  private roleOf(names: readonly string[], { operation, aid, outsider }: Candidate): Method['role'] {
    const matches = (pattern: RegExp) => names.some((name) => name !== '' && pattern.test(name));
    if (this.omit.some(matches)) return 'omitted';
    if (outsider || (this.only.length > 0 && !this.only.some(matches)))
      return this.drivers.has(operation.id) ? 'aid' : 'outsider';
    return aid ? 'aid' : 'target';
  }
}

function showArguments({ signature }: Method, args: readonly Value[]): void {
  for (const [i, arg] of args.entries()) if (arg !== undefined) slotAt(signature, i).showExample(arg);
}

/** By convention these belong to the implementation, and no test may depend on them. */
export function isPrivateName(name: string): boolean {
  return (
    name.startsWith('_') || name.startsWith('#') || name.startsWith('$$') || name.startsWith('$_') || name.endsWith('_')
  );
}
