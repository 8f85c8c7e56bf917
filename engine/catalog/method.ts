import type { Declaration, FunctionFacts } from '../model/facts.js';
import type { ExportPath, Operation } from '../model/operation.js';
import type { Value } from '../model/value.js';
import type { Slot } from '../slots/slot.js';
import type { Overload } from './overloads.js';

/** An entry of the method pool: an operation, what is known of it, and how it has fared. */
export interface Method {
  readonly index: number;
  readonly operation: Operation;
  readonly receiver: RuntimeType | undefined;
  /** Its function target, or -1. */
  readonly fn: number;
  readonly file: string;
  readonly facts: FunctionFacts | undefined;
  readonly declaration: Declaration | undefined;
  readonly signature: Signature;
  /** The argument lists that the documentation calls it with. */
  readonly examples: (readonly Value[])[];
  /** Whether it is known to leave its receiver and module state alone. */
  readonly pure: boolean;
  /**
   * `target`: under test. `aid`: called like a target, but has no code of its own to test, as with a field.
   * `outsider`: outside the selection, and called only to build inputs. `omitted`: never called.
   */
  readonly role: 'target' | 'aid' | 'outsider' | 'omitted';
  /** How far a careful person would shy from it, beyond what its arguments add. */
  readonly oddness: number;
  calls: number;
  successes: number;
  /** Whether it has ever returned anything but undefined. */
  gives: boolean;
  /** Whether it has ever returned a plain object. */
  givesRecords: boolean;
  /** It is another package's or the platform's, and has yet to be seen to run any of the subject's code. */
  foreign: boolean;
  /** The type of the first object that it returned. */
  result: RuntimeType | undefined;
  /** The last thing that kept a call of it from being a test. */
  obstacle: string | undefined;
}

export interface Signature {
  readonly slots: readonly Slot[];
  /** For the arguments past `slots`. */
  readonly rest: Slot;
  readonly variadic: boolean;
  /** How many arguments a call must have, and whether a declaration says so. */
  readonly required: number;
  readonly declared: boolean;
  /** Where there are several. */
  readonly overloads?: readonly Overload[] | undefined;
}

/** An exact run-time type: a prototype chain, the shape of a plain object, or the code of a returned function. */
export interface RuntimeType {
  readonly name: string;
  readonly form: 'object' | 'function' | 'iterator';
  /** Its own name, and those of the classes that it extends. */
  readonly lineage: readonly string[];
  readonly exported: ExportPath | undefined;
  readonly methods: Method[];
  /** The operations that are declared or were seen to give one. */
  readonly producers: Set<Method>;
  /** How many instances have had their own properties looked at. */
  inspected: number;
}

export function slotAt(signature: Signature, position: number): Slot {
  return signature.slots[position] ?? signature.rest;
}
