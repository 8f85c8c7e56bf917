import type { Count } from '../../report/report.js';
import { counted, percent } from '../../words.js';
import type { ShownChange } from './compare-versions.js';

/** What `replay --against` has found. */
export interface Comparison {
  readonly package: string;
  readonly ref: string;
  readonly changes: readonly ShownChange[];
  /** Differences that show only on input of a type that the code does not take. They are no changes. */
  readonly doubtful: readonly ShownChange[];
  /** How many calls were run on both versions, and how many the project's own tests gave to start from. */
  readonly calls: number;
  readonly recorded: number;
  /** Of both versions: the lines that hold changed code, and how many of them were run. */
  readonly changedLines: Count;
  /** The others, as `file:line`. One of the ref says so. */
  readonly unreached: readonly string[];
  /** Of the working tree. */
  readonly branches: Count;
  readonly interrupted: boolean;
}

export function verdictOf({ ref, changes, unreached, interrupted }: Comparison): string {
  const gap = unreached.length > 0 && `${counted(unreached.length, 'changed line')} never ran`;
  if (changes.length > 0)
    return `${counted(changes.length, 'change')} since ${ref}${gap ? `; inconclusive where ${gap}` : ''}`;
  if (gap || interrupted)
    return `inconclusive: no difference from ${ref} found, but ${gap || 'the search was interrupted'}`;
  return `no difference from ${ref} found`;
}

export function effortOf({ calls, recorded }: Comparison): string {
  const origin = recorded > 0 ? `, starting from ${counted(recorded, 'call')} of the project's tests` : '';
  return `${counted(calls, 'call')} on both versions${origin}`;
}

export function reachOf({ changedLines: { covered, total }, branches }: Comparison): string {
  return `${covered} of ${counted(total, 'changed line')}, ${percent(branches)} of all branches`;
}
