import { type Calls, exportsUsed } from '../../code/exports.js';
import { camelCase, freeName } from '../../code/names.js';
import type { Scope } from '../../code/scope.js';
import type { Dialect } from '../../dialects/dialect.js';
import type { ExportPath } from '../../model/operation.js';
import { bindExports, entryOf } from './bindings.js';
import { HELPERS, printHelper } from './helpers.js';
import { addImport, type Imports, WHOLE } from './imports.js';
import { needsIsolation, type Style } from './style.js';

/** What the top level of a file already holds, when tests are added to it. */
export interface Existing {
  readonly imports: Imports;
  readonly names: ReadonlySet<string>;
  /** Whether it uses the support file. */
  readonly isolated: boolean;
}

/** A scope that knows whether its code has used the running test's object. */
export interface TestScope extends Scope {
  readonly usesContext: boolean;
}

/** The names of the support file, and of the framework's own `it` where the tests use a guarded one. */
export const WORLD = 'world';
export const UNGUARDED = 'plainIt';

/** Imported under these names wherever they are needed, as nothing else may take them. */
const FIXED = new Set(['afterEach', 'assert', 'describe', 'expect', 'it', 'jest', 't', 'vi']);
/** Imported on demand and used inside tests, so a variable of that name could hide them. */
const ON_DEMAND = new Set(['cleanUps', 'fileJobs', 'fs', 'jestApi', 'once', 'timers']);

/** The top level of one test file: it gathers the imports and helpers that its tests ask for. */
export class FileScope {
  readonly style: Style;
  readonly dialect: Dialect;
  readonly imports: Imports;
  readonly helpers = new Map<string, { readonly code: string; readonly takesContext: boolean }>();
  /** Whether its code names the support file. */
  usesWorld = false;
  private readonly isIsolated: boolean;
  private readonly exported: (of: ExportPath) => string;

  constructor(
    style: Style,
    tests: readonly Calls[],
    private readonly existing?: Existing,
  ) {
    this.dialect = style.dialect;
    const isolated = existing?.isolated ?? needsIsolation(tests, style);
    this.isIsolated = isolated || tests.length === 0;
    this.style = isolated ? style : { ...style, isolation: undefined };
    this.imports = new Map([...(existing?.imports ?? [])].map(([specifier, names]) => [specifier, new Map(names)]));
    const uses = tests.filter(({ isolation }) => isolation !== 'fresh').flatMap(exportsUsed);
    const isTaken = (name: string) => this.isDeclared(name) || (name === 'test' && this.dialect.flat === true);
    this.exported = bindExports(uses, this.style, this.imports, isTaken);
  }

  /** Whether `name` is a helper's, or was there before. */
  isDeclared(name: string): boolean {
    if (this.style.isolation && (name === WORLD || name === UNGUARDED)) return true;
    return Object.hasOwn(HELPERS, name) || this.existing?.names.has(name) === true;
  }

  /** The scope of one function. `own` holds the subject's modules, if it loads them itself. */
  open(own?: { readonly exported: Scope['exported']; readonly imports: Imports }): TestScope {
    const scope = {
      usesContext: false,
      typescript: this.style.typescript,
      exported: own?.exported ?? this.exported,
      imported: (specifier: string, name?: string) => this.imported(specifier, name),
      helper: (name: string, ...args: string[]): string =>
        `${name}(${[...(this.define(name) ? [scope.context()] : []), ...args].join(', ')})`,
      context: (): string => {
        scope.usesContext = true;
        return 't';
      },
      world: (): string => {
        this.usesWorld = true;
        return WORLD;
      },
      hasPackage: (name: string) => this.style.packages?.includes(name) === true,
      script: (module: string) => entryOf(this.style, module),
      isIsolated: this.isIsolated,
      isTaken: (name: string) =>
        name === WORLD || ON_DEMAND.has(name) || this.isTaken(name) || holds(own?.imports, name),
    };
    return scope;
  }

  private isTaken(name: string): boolean {
    return this.isDeclared(name) || holds(this.imports, name);
  }

  private imported(specifier: string, name?: string): string {
    const { globals, format, isolation } = this.style;
    if (isolation && name === 'it') {
      if (!globals && !this.existing?.names.has('it')) addImport(this.imports, specifier, name, UNGUARDED);
      return name;
    }
    if (specifier === this.dialect.globalsFrom && globals) return name!;
    const key = name ?? (format === 'module' && !this.style.withoutInterop ? 'default' : WHOLE);
    const known = this.imports.get(specifier)?.get(key);
    if (known) return known;
    const wish =
      this.dialect.localName?.(specifier, name, format) ?? name?.replace('type ', '') ?? specifier.replace('node:', '');
    const fixed = FIXED.has(wish) && !this.isTaken(wish);
    const local = fixed ? wish : freeName([wish, camelCase(`node ${wish}`)], (other) => this.isTaken(other));
    return addImport(this.imports, specifier, key, local);
  }

  /** Defines a helper, and says whether it takes the running test as its first argument. */
  private define(name: string): boolean {
    const known = this.helpers.get(name);
    if (known) return known.takesContext;
    const { dialect, style } = this;
    const scope = this.open();
    const helper = HELPERS[name]!(scope, dialect, style);
    const [specifier, type] = dialect.contextType ?? [];
    const typed = scope.usesContext && style.typescript;
    const context = typed ? `t: ${this.imported(specifier!, `type ${type}`)}` : scope.usesContext ? 't' : undefined;
    const code = printHelper(name, helper, context, style.typescript);
    this.helpers.set(name, { code, takesContext: scope.usesContext });
    return scope.usesContext;
  }
}

function holds(imports: Imports | undefined, local: string): boolean {
  for (const names of imports?.values() ?? []) for (const name of names.values()) if (name === local) return true;
  return false;
}
