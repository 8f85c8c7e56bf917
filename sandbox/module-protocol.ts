/** What the linker, in the realm, and the module server, in the parent, say to each other as JSON. */

export type ImportKind = 'import' | 'require';

/** Answered by a `Resolution` and a `Definition` in turn. Files are absolute; `from` may be a `file:` URL. */
export type Request =
  | { readonly ask: 'resolve'; readonly from?: string; readonly specifier: string; readonly kind: ImportKind }
  | { readonly ask: 'note'; readonly replacement: Replacement }
  | { readonly ask: 'define'; readonly file: string };

/** Which modules the config wants replaced whole, and which never. */
export interface DoubleRules {
  readonly replace: readonly string[];
  readonly keep: readonly string[];
}

/** Something of an imported module that a job has replaced. It tells the parent, as `{ ask: 'note', replacement }`. */
export interface Replacement {
  readonly module: string;
  /** `absent`: the module is not loaded. `skipped`: a call is not made at load. `answered`: tests have doubles for it. */
  readonly how: 'absent' | 'skipped' | 'answered';
  readonly member: string;
  readonly why: 'config' | 'native' | 'threw' | 'denied' | 'pending';
  /** The exports that the package imports from it by name. */
  readonly names?: readonly string[];
  /** Where the package's own modules hand it on: `Client() as default from src/db.ts`. */
  readonly exported?: readonly string[];
}

export interface Problem {
  readonly cause: 'syntax' | 'missing' | 'native';
  readonly message: string;
}

export type Resolution = { readonly file: string } | { readonly builtin: string } | { readonly problem: Problem };

export interface Definition {
  readonly file: string;
  readonly folder: string;
  readonly url: string;
  /** Relative to the package, with `/`. */
  readonly name: string;
  /** The package's own modules are evaluated at each load, the others once. */
  readonly own: boolean;
  /** Resolutions that are known ahead, to save a round trip for each. */
  readonly resolved: readonly (readonly [ImportKind, string, Resolution])[];
  readonly body: Body;
}

export type Body =
  /** `code` is an expression for a function of `FACTORY_PARAMETERS`, which runs the module. */
  | { readonly format: 'commonjs'; readonly code: string }
  /** Here the function returns a generator, which hands over the module's bindings, yields, and then runs it. */
  | { readonly format: 'module'; readonly code: string; readonly links: Links }
  | { readonly format: 'json'; readonly code: string }
  | { readonly format: 'broken'; readonly problem: Problem };

/** The variable through which a module's code reaches the linker. */
export const HOOKS = '__fossickModule';
export const FACTORY_PARAMETERS = `${HOOKS}, exports, require, module, __filename, __dirname`;

/** An export of the module that `requests[request]` names; `null` stands for its namespace. */
export type Reference = readonly [request: number, name: string | null];

/** What an ES module imports and exports. */
export interface Links {
  readonly requests: readonly string[];
  /** In the order in which the module's code takes their readers. */
  readonly imports: readonly Reference[];
  /** In the order in which the module's code gives their readers. */
  readonly locals: readonly { readonly name: string; readonly reassigned: boolean }[];
  readonly reexports: readonly (readonly [name: string, Reference])[];
  /** The requests of `export *`. */
  readonly stars: readonly number[];
  /** Whether it has a top-level `await`. */
  readonly waits: boolean;
  /** How its imports are resolved: with `require` if its project compiles it to CommonJS. That also honours `__esModule`. */
  readonly kind: ImportKind;
  /** Whether importing a name that is not exported is an error. In TypeScript the name may be a type's. */
  readonly strict: boolean;
}
