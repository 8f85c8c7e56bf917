import type { Typed } from '../../inputs/draft.js';
import type { Entry } from '../../search/archive.js';
import type { Attempt, Search } from '../../search/search.js';

/** What one run says of the branches, conditions and functions that it hit or only just missed. */
export interface Trace {
  readonly ids: readonly number[];
  /** For each of `ids`: 0 if it was hit, else the normalised branch distance of a condition that came out the other way. */
  readonly distances: readonly number[];
  /** For each of `ids`: how often it was hit, or how often its condition came out the other way. */
  readonly runs: readonly number[];
}

/** A sequence that has run, as a genetic algorithm sees it. */
export interface Test {
  readonly entry: Entry;
  readonly trace: Trace;
}

/** A miss must never round to a hit, nor a distant one to a condition that did not run. */
const NEAREST = 1e-9;
const FARTHEST = 1 - 1e-9;

export function normalised(distance: number): number {
  return Math.min(FARTHEST, Math.max(NEAREST, distance / (distance + 1)));
}

/** Attempts sequences, and keeps their traces. Undefined for one that did not run to an end. */
export function tracer(search: Search, heuristic: string): (draft: Typed | undefined) => Test | undefined {
  const traces = new Map<Attempt, Trace>();
  let tracing = false;
  // By the time an attempt returns, its listeners may have run other sequences over the probes.
  search.watchers.push((attempt) => {
    if (tracing) traces.set(attempt, traceOf(search));
    return false;
  });
  return (draft) => {
    if (!draft) return undefined;
    traces.clear();
    tracing = true;
    const attempt = search.pursue(draft.sequence, heuristic);
    tracing = false;
    search.news.length = 0;
    const trace = attempt && attempt.verdict !== 'invalid' && traces.get(attempt);
    return trace ? { entry: attempt.entry(), trace } : undefined;
  };
}

function traceOf({ world, archive }: Search): Trace {
  const { touched, touchedCount, counts, wanted, distances } = world.probes;
  const trace = { ids: [] as number[], distances: [] as number[], runs: [] as number[] };
  const note = (id: number, distance: number, runs: number) => {
    trace.ids.push(id);
    trace.distances.push(distance);
    trace.runs.push(runs);
  };
  for (let i = 0; i < touchedCount; i++) {
    const id = touched[i]!;
    const { kind, opposite } = archive.targets[id]!;
    if (kind === 'statement') continue;
    note(id, 0, counts[id]!);
    if (opposite === undefined || counts[opposite] !== 0) continue;
    note(opposite, normalised(wanted[opposite] ? distances[opposite]! : 1), counts[id]!);
  }
  return trace;
}
