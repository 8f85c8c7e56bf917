import type { Type } from './type.js';
import type { Value } from './value.js';

/** What the analyzers know. All of it is a hint: the engine finds its operations in the loaded module. */
export interface Facts {
  readonly constants: Constants;
  readonly functions: readonly FunctionFacts[];
  /** From TypeScript sources, declaration files and `@types`. */
  readonly declarations: readonly Declaration[];
  readonly types: Readonly<Record<string, Type>>;
  readonly examples: readonly Example[];
  /** An object that each of its validation schemas accepts. */
  readonly schemaExamples: readonly Value[];
  /** The subject files that declare the enums which those types name. */
  readonly enumFiles?: readonly string[];
  /** The names of the events that it emits. */
  readonly events: readonly string[];
  /**
   * The globals and built-in modules that the subject uses beyond plain ECMAScript, and `Promise`, `async` and `Proxy`.
   * A package is `dependency:NAME`, and a variable that strict code assigns without declaring is `undeclared:NAME`.
   */
  readonly platform: readonly string[];
}

export interface Weighted<T> {
  readonly value: T;
  readonly weight: number;
}

export interface Constants {
  readonly numbers: readonly Weighted<number>[];
  /** `switch` labels are among these and the numbers. Error messages and module names are not. */
  readonly strings: readonly Weighted<string>[];
  readonly patterns: readonly Pattern[];
  /** Property names that the code reads, those of built-in methods apart. */
  readonly names: readonly Weighted<string>[];
}

export interface Pattern {
  readonly source: string;
  readonly flags: string;
}

export interface FunctionFacts {
  readonly file: string;
  /** Where the function's node starts in the file's code; for a class, where the class starts. */
  readonly offset: number;
  readonly name: string;
  /** Includes positions that are read through `arguments[n]`. */
  readonly parameters: readonly Parameter[];
  /** From JSDoc, else from what it returns. */
  readonly returns: Type;
  /** Its own and its nested functions', and those of the module-level tables and patterns that it names. */
  readonly constants: Constants;
  /** The indexes in `Facts.functions` of what it may call directly, its nested functions included. */
  readonly calls: readonly number[];
  readonly effects: Effects;
  /** Marked `@private`, `@internal`, `@protected` or `@api private`. */
  readonly internal: boolean;
  readonly deprecated?: boolean;
}

export interface Parameter {
  readonly name: string;
  /** From JSDoc or TypeScript; `unknown` without either. */
  readonly declared: Type;
  /** What the body, and whatever it is passed on to, treats it as; the best supported first in a union. */
  readonly used: Type;
  readonly optional: boolean;
  /** A rest parameter, or a walk over `arguments`. Its types are then those of one element. */
  readonly rest: boolean;
}

/** What a call may read and write, across all that it calls. */
export interface Effects {
  /** Fields of the receiver; `*` for a computed one. */
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  readonly writesArguments: readonly number[];
  readonly writesModule: boolean;
  /** Why it is not pure, for a person: `assigns this.head on line 12`. */
  readonly reason?: string;
}

export interface Declaration {
  readonly kind: 'function' | 'constructor' | 'method' | 'static' | 'property';
  /** The class, interface or exported object that it belongs to. Empty for a top-level function. */
  readonly owner: string;
  /** The exported or member name; `default` for `export default` and `export =`; a constructor has its class's. */
  readonly name: string;
  /** The subject file that implements it, where that is known. */
  readonly file?: string;
  /** A property has one, whose `returns` is its type; it has one parameter unless it is read-only. */
  readonly overloads: readonly Signature[];
  /** Declared `private`, `protected` or `@internal`. */
  readonly internal: boolean;
  readonly deprecated?: boolean;
  /** An abstract method, or the constructor of an abstract class. */
  readonly abstract: boolean;
}

export interface Signature {
  readonly parameters: readonly Parameter[];
  readonly returns: Type;
}

/** A call in the README or an `@example` tag. Arguments that are not literals are undefined. */
export interface Example {
  /** The last name of the callee: `parse` for `lib.parse(…)`, `Queue` for `new Queue(…)`. */
  readonly callee: string;
  readonly args: readonly Value[];
}

export const NO_CONSTANTS: Constants = { numbers: [], strings: [], patterns: [], names: [] };
