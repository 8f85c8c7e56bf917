import type { Method, RuntimeType } from '../catalog/method.js';
import { printValue } from '../code/values.js';
import type { Execution } from '../execute/execution.js';
import type { RunOptions } from '../execute/executor.js';
import type { Sequence, Statement } from '../model/sequence.js';
import type { Value } from '../model/value.js';
import { NO_SNAPSHOT, snapshot } from '../observe/snapshot.js';
import type { Search } from '../search/search.js';
import { Evidence } from './evidence.js';
import { Handled } from './handled.js';

/** Steps for one of the oracles' runs. */
export const ALLOWANCE = 5000;

const LONGEST_SHOWN = 120;

/** What oracles work with: they run sequences that the search learns nothing from, and remember what they have seen. */
export class OracleContext {
  readonly evidence: Evidence;
  readonly handled = new Handled();
  /** How many sequences it has run. Each overwrites the probes. */
  runs = 0;
  /** How many times it has counted the steps of a pattern. */
  matches = 0;
  /** Told of each of its runs that threw or did not end, while the probes still hold it. */
  onFault: ((execution: Execution) => void) | undefined;
  /** Told of ordinary calls that an oracle has come upon, which are worth varying. */
  onExample: ((sequence: Sequence) => void) | undefined;

  constructor(readonly search: Search) {
    this.evidence = new Evidence(search.random);
  }

  /** Undefined if the like of it has made the watchdog step in. */
  run(sequence: Sequence, allowance = ALLOWANCE, options?: RunOptions): Execution | undefined {
    if (this.search.runner.hazards.forbids(sequence)) return undefined;
    this.runs++;
    const execution = this.search.runner.run(sequence, allowance, options);
    if (execution.ended !== 'returned') this.onFault?.(execution);
    return execution;
  }

  /** The run of `sequence` and then `more`, if it all returns. */
  extend(sequence: Sequence, ...more: Statement[]): Execution | undefined {
    const execution = this.run([...sequence, ...more]);
    return execution?.ended === 'returned' ? execution : undefined;
  }

  methodAt({ sequence }: Pick<Execution, 'sequence'>, index: number): Method | undefined {
    return this.search.catalog.pool.get(sequence[index]!.operation.id);
  }

  typeOf(live: unknown): RuntimeType | undefined {
    return this.search.catalog.types.typeOf(live);
  }

  /** The objects of the subject's that the last statement made or was called on, by their statements. */
  objectsOf({ sequence, results, at }: Execution): [index: number, type: RuntimeType][] {
    const { receiver } = sequence[at]!;
    const indexes = receiver === undefined ? [at] : results[receiver] === results[at] ? [receiver] : [receiver, at];
    return indexes.flatMap((index) => {
      const type = this.typeOf(results[index]);
      return type?.form === 'object' ? [[index, type] as [number, RuntimeType]] : [];
    });
  }

  /** A live value, for a person. */
  show(live: unknown): string {
    const data = snapshot(live, 24);
    if (data !== NO_SNAPSHOT) return this.showData(data);
    return Array.isArray(live) ? `an array of ${live.length}` : `a ${this.typeOf(live)?.name ?? typeof live}`;
  }

  showData(data: Value): string {
    const text = printValue(data);
    return text.length > LONGEST_SHOWN ? `${text.slice(0, LONGEST_SHOWN)}…` : text;
  }
}

export function callOf({ operation }: Method, receiver: number | undefined, ...args: Value[]): Statement {
  return { operation, receiver, args };
}

export const refTo = (index: number): Value => ({ kind: 'ref', index });

/** The member of `type` with one of these names, the earlier the better, that may be called. */
export function memberOf(type: RuntimeType, ...names: string[]): Method | undefined {
  for (const name of names) {
    const found = type.methods.find(({ operation: own, role }) => {
      return (own.kind === 'method' || own.kind === 'get') && own.key === name && role !== 'omitted';
    });
    if (found) return found;
  }
  return undefined;
}
