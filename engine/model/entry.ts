/** A module whose exports are tested. */
export interface EntryModule {
  /** Relative to the package, with `/`. */
  readonly module: string;
  readonly format: 'commonjs' | 'module';
  /** What to call its main export when that has no name of its own: an identifier made from the package or file name. */
  readonly name: string;
  /** It imports no other module of the subject's, so a new copy of it shares no state with the first. */
  readonly alone?: boolean;
  /** Through some import it can read the environment, use files, connect or start a process. */
  readonly reachesOutside?: boolean;
  /** It is a script, which users run by this name. It is evaluated only by a statement that runs it. */
  readonly command?: string;
  /** It is the user's config, which is loaded for its factories and invariants, and is neither tested nor measured. */
  readonly config?: true;
  /** It is a dependency, whose classes only build inputs. The package loads it by this name, in this way. Without a name, it is a file of the package that is only loaded for its enums. */
  readonly supplier?: { readonly specifier?: string; readonly kind: 'import' | 'require' };
}

/** Why an entry module gave no exports. */
export interface LoadFailure {
  readonly module: string;
  readonly cause: 'syntax' | 'missing' | 'native' | 'browser' | 'denied' | 'pending' | 'endless' | 'threw';
  readonly message: string;
  /** The modules that lead from the entry to the one at fault, both included. */
  readonly chain: readonly string[];
}
