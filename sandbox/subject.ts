import type { EntryModule } from '../engine/model/entry.js';
import type { Build, Mutant, Target } from '../engine/model/layout.js';
import type { SourceFile } from '../engine/model/source.js';
import type { DoubleRules, Replacement } from './module-protocol.js';
import type { Secrets } from './secrets/secrets.js';

/** The code under test, as the parent process holds it. It answers the children's requests for modules. */
export interface Subject {
  /** The package's folder, absolute and with links resolved. */
  readonly root: string;
  readonly entries: readonly EntryModule[];
  /** The files that are instrumented and measured: the package's own that the entries import. */
  readonly files: readonly SourceFile[];
  readonly secrets: Secrets;
  /**
   * The code with the secrets that are written in it, as a test runner will find it. It is only for running tests:
   * one that depends on a secret then fails, and is left out. Nothing of it may be shown or stored.
   */
  readonly unmasked: { files(): readonly SourceFile[]; serve(request: string): string };
  /** Absent if the config forbids doubles. */
  readonly doubles: DoubleRules | undefined;
  /** What the jobs have replaced in imported modules so far. */
  readonly replacements: ReadonlyMap<string, Replacement>;
  readonly targets: readonly Target[];
  /** Worked out on first use. */
  mutants(): readonly Mutant[];
  /** Whether a module, through any of its imports, can read the environment, use files, connect or start a process. */
  reachesOutside(module: string): boolean;
  /** The environment that the subject sees. */
  readonly env: Readonly<Record<string, string>>;
  /** Modules that are evaluated before the entries, relative to the package. */
  readonly setup: readonly string[];
  /** Answers one request of the linker (`modules/linker.ts`). Both are text, opaque to the transport. */
  serve(build: Build, request: string): string;
}
