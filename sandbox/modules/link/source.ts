import type { Definition } from '../../module-protocol.js';

/** What is kept of a module from one load to the next. */
export interface Source {
  readonly definition: Definition;
  /** The modules that it has been seen to import. */
  readonly imported: Set<Source>;
  readonly builtins: Set<string>;
  factory?: Factory;
}

export type Factory = (this: unknown, ...parameters: unknown[]) => unknown;

/** A module, or the name of a built-in one. */
export type Dependency = Source | string;

/** Stands for a module that is not loaded, as doubles take its place. */
export const ABSENT = '';
