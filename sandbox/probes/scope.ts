/** Variables or `#private` fields that only the subject's own code can name, by index. */
export interface Slots {
  readonly size: number;
  /** So many of them, the first ones, may be assigned to after loading. */
  readonly writable: number;
  /** Throws for a variable whose declaration has not run. */
  get(index: number): unknown;
  set(index: number, value: unknown): void;
}

/** The `#private` fields that one class gives to `object`, if it does. */
export type PrivateFields = (object: object) => Slots | undefined;

/** What began while modules loaded: a scope with captured variables, or a class with private fields. */
export type Scope = Slots | PrivateFields;
