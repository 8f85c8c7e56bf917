import type { Method, RuntimeType } from '../catalog/method.js';
import { Draft } from '../inputs/draft.js';
import type { Search } from '../search/search.js';
import type { Strategy } from './strategy.js';

/** Some code is covered by loading alone, and its operations still deserve a test. */
const LEAST_SEQUENCES = 50;
const MOST_FIELDS = 12;

/**
 * Random search guided by static analysis. Each uncovered branch in turn gets one candidate: an instance, calls that
 * write the fields which the branch reads, and a call that reaches it. Every run counts towards all branches.
 */
export class JtExpert implements Strategy {
  finished = false;
  /** For each branch that has yet to have its turn in this round, the function that holds it. */
  private round: number[] = [];
  /** By function: the operations that may reach it. */
  private readonly reachers = new Map<number, Method[]>();
  private known = 0;

  constructor(private readonly search: Search) {}

  step(): void {
    const { search } = this;
    const { random, guidance, catalog } = search;
    search.news.length = 0;
    if (this.round.length === 0) this.beginRound();
    const fn = this.round.pop() ?? -1;
    const reachers = this.reachersOf(fn);
    // The call graph misses callbacks, and the methods of objects that no call has returned yet.
    const method = reachers.length > 0 && random.chance(0.9) ? random.pick(reachers) : guidance.pick();
    if (!method) return;

    const draft = new Draft();
    const type = method.receiver;
    const instance = type && this.instantiate(draft, type);
    if (type && instance !== undefined) {
      const read = [method.facts, catalog.pool.knowledge.factsOf(fn)].flatMap((facts) => facts?.effects.reads ?? []);
      const writers = this.writersOf(type, read);
      for (let calls = writers.length > 0 ? random.between(0, fieldCountOf(type)) : 0; calls > 0; calls--) {
        search.calls.add(draft, random.pick(writers), instance);
      }
    } else if (!type) {
      // The fields of a free function are the state of its module.
      const writer = random.chance(0.2) ? catalog.moduleChanger(random) : undefined;
      if (writer) search.calls.add(draft, writer);
    }
    if (search.calls.add(draft, method, instance)) search.pursue(draft.statements, 'jtexpert');
  }

  private beginRound(): void {
    const { archive, random, counts } = this.search;
    const open: number[] = [];
    archive.targets.forEach(({ kind, within }, id) => {
      if (kind !== 'statement' && !archive.covered[id]) open.push(kind === 'function' ? id : within);
    });
    this.round = random.shuffled(open);
    this.finished = open.length === 0 && counts.sequences >= LEAST_SEQUENCES;
  }

  private reachersOf(fn: number): readonly Method[] {
    const { methods, knowledge } = this.search.catalog.pool;
    for (; this.known < methods.length; this.known++) {
      const method = methods[this.known]!;
      for (const reached of method.role === 'target' ? knowledge.reachOf(method.fn) : []) {
        if (!this.reachers.has(reached)) this.reachers.set(reached, []);
        this.reachers.get(reached)!.push(method);
      }
    }
    return this.reachers.get(fn) ?? [];
  }

  /** Appends one of the type's means of instantiation: a constructor, a factory, a stub or another class's method. */
  private instantiate(draft: Draft, type: RuntimeType): number | undefined {
    const { random, calls } = this.search;
    const all = [...type.producers].filter(({ role }) => role !== 'omitted');
    const afresh = all.filter(({ receiver }) => receiver !== type);
    const means = afresh.length > 0 && random.chance(0.7) ? afresh : all;
    if (means.length === 0 || !calls.add(draft, random.pick(means))) return undefined;
    return draft.statements.length - 1;
  }

  /** The methods that may write one of `fields`; where the analysis names none, all that are not pure. */
  private writersOf(type: RuntimeType, fields: readonly string[]): readonly Method[] {
    const changers = this.search.calls.changersOf(type);
    if (fields.includes('*')) return changers;
    const writers = changers.filter((method) =>
      writtenBy(method).some((field) => field === '*' || fields.includes(field)),
    );
    return writers.length > 0 ? writers : changers;
  }
}

function writtenBy({ operation, facts }: Method): readonly string[] {
  return (
    facts?.effects.writes ?? (operation.kind === 'set' && typeof operation.key === 'string' ? [operation.key] : [])
  );
}

function fieldCountOf({ methods, producers }: RuntimeType): number {
  const fields = new Set<string>();
  for (const method of methods) for (const field of writtenBy(method)) fields.add(field);
  for (const method of producers) if (!method.receiver) for (const field of writtenBy(method)) fields.add(field);
  return Math.min(MOST_FIELDS, Math.max(1, fields.size));
}
