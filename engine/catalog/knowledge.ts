import { type Constants, type Declaration, type Facts, type FunctionFacts, NO_CONSTANTS } from '../model/facts.js';
import type { Target } from '../model/layout.js';

const MOST_CALLEES = 80;

/** The analyzers' facts, joined to the ids that the probes use. */
export class Knowledge {
  private readonly factsOfTarget = new Map<number, number>();
  private readonly targetOfFacts = new Map<number, number>();
  private readonly declarationsByName = new Map<string, Declaration[]>();
  /** Members of the subject's own objects that are private by their name. A test must not supply them either. */
  readonly privateNames: ReadonlySet<string>;
  private readonly describedOwners = new Set<string>();

  constructor(
    readonly facts: Facts,
    readonly targets: readonly Target[],
  ) {
    const members = facts.functions.flatMap(({ name, effects }) => [
      name.replace(/.*[.#]/, ''),
      ...effects.reads,
      ...effects.writes,
    ]);
    this.privateNames = new Set(members.filter((name) => /^_[A-Za-z]/.test(name)));
    const byPlace = new Map(facts.functions.map((fn, index) => [`${fn.offset} ${fn.file}`, index]));
    targets.forEach((target, id) => {
      const index = target.kind === 'function' ? byPlace.get(`${target.offset} ${target.file}`) : undefined;
      if (index === undefined) return;
      this.factsOfTarget.set(id, index);
      this.targetOfFacts.set(index, id);
    });
    for (const declaration of facts.declarations) {
      const namesakes = this.declarationsByName.get(declaration.name);
      if (namesakes) namesakes.push(declaration);
      else this.declarationsByName.set(declaration.name, [declaration]);
      if (declaration.kind === 'method' || declaration.kind === 'property') this.describedOwners.add(declaration.owner);
    }
  }

  factsOf(fn: number): FunctionFacts | undefined {
    const index = this.factsOfTarget.get(fn);
    return index === undefined ? undefined : this.facts.functions[index];
  }

  /** `fn` and the function targets that it may call, the nearest first, without going on from those in `stopsAt`. */
  reachOf(fn: number, most = MOST_CALLEES, stopsAt?: ReadonlySet<number>): number[] {
    const start = this.factsOfTarget.get(fn);
    if (start === undefined) return fn < 0 ? [] : [fn];
    const seen = new Set([start]);
    for (const index of seen) {
      if (index !== start && stopsAt?.has(this.targetOfFacts.get(index) ?? -1)) continue;
      for (const callee of this.facts.functions[index]?.calls ?? []) if (seen.size < most) seen.add(callee);
    }
    return [...seen].flatMap((index) => this.targetOfFacts.get(index) ?? []);
  }

  /** The constants of the functions in `reach`, those of the nearer ones weighing more. */
  constantsOf(reach: readonly number[]): Constants {
    const all = reach.map((fn) => this.factsOf(fn)?.constants ?? NO_CONSTANTS);
    const merge = <T>(list: (constants: Constants) => readonly { value: T }[]) => {
      const weights = new Map<T, number>();
      all.forEach((constants, rank) => {
        for (const { value } of list(constants))
          weights.set(value, (weights.get(value) ?? 0) + 1 / Math.sqrt(rank + 1));
      });
      return [...weights].map(([value, weight]) => ({ value, weight }));
    };
    return {
      numbers: merge((constants) => constants.numbers),
      strings: merge((constants) => constants.strings),
      names: merge((constants) => constants.names),
      patterns: all.flatMap((constants) => constants.patterns),
    };
  }

  /** The first declaration of one of `names`, in one of `owners`, that is of one of `kinds`. */
  declarationOf(
    kinds: readonly Declaration['kind'][],
    owners: readonly string[],
    names: readonly string[],
    file?: string,
  ): Declaration | undefined {
    for (const name of names) {
      const namesakes = this.declarationsByName.get(name)?.filter(({ kind }) => kinds.includes(kind)) ?? [];
      for (const owner of owners) {
        const found = namesakes.filter((declaration) => declaration.owner === owner);
        const here = found.find((declaration) => declaration.file === file);
        if (here) return here;
        if (found.length > 0 && (name !== 'default' || (found.length === 1 && found[0]!.file === undefined)))
          return found[0];
      }
    }
    return undefined;
  }

  /** Whether the members of `owner` are declared, so that an undeclared one is not public. */
  describes(owner: string): boolean {
    return this.describedOwners.has(owner);
  }
}
