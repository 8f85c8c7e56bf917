import type { BytesType, Primitive, WebType } from './value.js';

/** What a parameter or result is declared as, or is used as. */
export type Type =
  | { readonly kind: 'unknown' }
  | {
      readonly kind: 'number' | 'string' | 'boolean' | 'bigint' | 'symbol' | 'null' | 'undefined';
      /** It has a brand, so TypeScript takes a literal only with a cast. */
      readonly branded?: true;
      /** For a template literal type: the source of a pattern for its strings, and one of them. */
      readonly template?: { readonly source: string; readonly example: string };
    }
  /** `name` is set for a member of an enum: `['Colour', 'Red']`. */
  | { readonly kind: 'literal'; readonly value: Primitive; readonly name?: readonly [string, string] }
  | { readonly kind: 'union'; readonly of: readonly Type[] }
  | { readonly kind: 'array'; readonly of: Type }
  | { readonly kind: 'tuple'; readonly of: readonly Type[] }
  /** A plain object or an interface; `index` is the type of its index signature. */
  | { readonly kind: 'object'; readonly fields: readonly Field[]; readonly index?: Type }
  | { readonly kind: 'function'; readonly parameters: readonly Type[]; readonly returns: Type }
  /** `of` holds the type arguments: `Map<K, V>`, `Promise<T>`. */
  | { readonly kind: 'builtin'; readonly name: BuiltinName; readonly of?: readonly Type[] }
  /** An instance of a class of the subject or of a dependency. Where two share a name, it is as `classIn` gives it. */
  | { readonly kind: 'instance'; readonly name: string }
  /** An entry of `Facts.types`, which is how a type can hold itself. */
  | { readonly kind: 'named'; readonly name: string };

export type BuiltinName =
  | 'AbortSignal'
  | BytesType
  | WebType
  | 'AsyncIterable'
  | 'Date'
  | 'Error'
  | 'EventEmitter'
  | 'Iterable'
  | 'Map'
  /** A string that names a file. */
  | 'Path'
  | 'Promise'
  | 'Readable'
  | 'RegExp'
  | 'Set'
  | 'URL'
  | 'Writable';

export interface Field {
  readonly name: string;
  readonly type: Type;
  readonly optional: boolean;
}

export const UNKNOWN: Type = { kind: 'unknown' };

export const classIn = (name: string, file: string): string => `${name} of ${file}`;
