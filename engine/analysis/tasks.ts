import type { CloudPoint } from '../landscape/measures.js';
import type { Parameter } from '../model/facts.js';
import type { Operation } from '../model/operation.js';
import type { Type } from '../model/type.js';
import type { TypeNode } from './type-node.js';

/** So many sequences of the setup's strategy, or so many generations of the whole-suite search after its first. */
export type Goal = { readonly sequences: number } | { readonly generations: number; readonly crossover: boolean };

/** Where a search stands after a batch. */
export interface Stride {
  readonly sequences: number;
  readonly branches: number;
  readonly finished: boolean;
}

export interface Evolution {
  /** The best fitness of each generation. */
  readonly curve: readonly number[];
  readonly cloud: readonly CloudPoint[];
}

/** What the search has learnt of the loaded subject. */
export interface Inventory {
  readonly operations: readonly KnownOperation[];
  readonly types: readonly TypeNode[];
  /** The branch and function targets that the operations may reach, and that are not covered. */
  readonly uncovered: readonly number[];
}

export interface KnownOperation {
  readonly id: string;
  readonly kind: Operation['kind'];
  readonly file: string;
  readonly line?: number | undefined;
  readonly parameters: readonly Parameter[];
  readonly returns: Type;
  readonly purity: 'pure' | 'impure' | 'unknown';
  readonly reason?: string | undefined;
  /** What kept every call of it from being a test. */
  readonly obstacle?: string | undefined;
}
