import type { EntryModule } from '../../engine/model/entry.js';
import type { DoubleRules, Replacement } from '../../sandbox/module-protocol.js';
import type { Dom } from '../../sandbox/modules/dom.js';
import type { Secrets } from '../../sandbox/secrets/secrets.js';
import type { RunnerSetup } from '../runners/ask.js';
import type { Framework } from '../runners/runners.js';

/** One package to test, and how its tests must look to fit in. A monorepo gives one for each workspace. */
export interface Project {
  /** Absolute, with links resolved. */
  readonly root: string;
  /** The package that gets the tests: `root`, unless that is an installed one. */
  readonly home: string;
  readonly name: string;
  readonly entries: readonly EntryModule[];
  /** Whether the entries are those that package.json declares. Only then has `asApplication` others to offer. */
  readonly declared?: boolean;
  /** Whether the target is the whole package, and not some of its files. */
  readonly whole?: boolean;
  /** The declaration file that describes an entry module, where it has one; absolute. */
  readonly typings: Readonly<Record<string, string>>;
  /** Absolute. */
  readonly tsconfig?: string;
  readonly readme?: string;
  readonly env: Readonly<Record<string, string>>;
  readonly setup: readonly string[];
  /** Import prefixes that the test runner's config maps to absolute paths. */
  readonly aliases: Readonly<Record<string, string>>;
  readonly dom?: Dom | undefined;
  readonly runner: RunnerSetup;
  readonly tests: TestLayout;
  /** Present once the package has been read. */
  readonly secrets?: Secrets;
  readonly doubles?: DoubleRules | false | undefined;
  /** The variables in `env` whose values were made up so that the code would load. */
  readonly madeUp?: readonly string[];
  /** What doubles replace in imported modules. It grows while the subject runs. */
  readonly replacements?: ReadonlyMap<string, Replacement>;
}

export interface TestLayout {
  readonly framework: Framework;
  readonly language: 'javascript' | 'typescript';
  /** How the tests import. */
  readonly format: 'commonjs' | 'module';
  /** Absolute. */
  readonly folder: string;
  /** What follows a file's base name: `.test.js`, `.test.mjs`, `.spec.ts`. */
  readonly suffix: string;
  /** What takes the place of `.ts` in a relative import. */
  readonly importExtension: '' | '.js' | '.ts';
  /** Whether its TypeScript lacks `esModuleInterop`. */
  readonly withoutInterop?: boolean;
  /** For an installed package: the bare specifier of each entry module, used in place of a relative path. */
  readonly specifiers?: Readonly<Record<string, string>>;
  /** The shell command that runs the written tests, from the folder that we were started in. */
  readonly command: string;
}
