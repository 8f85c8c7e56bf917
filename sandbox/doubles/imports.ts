import { absent, type Viewer, viewOf } from '../isolation/views.js';
import type { DoubleRules, Replacement } from '../module-protocol.js';
import type { Dependency, Source } from '../modules/link/catalogue.js';
import { isObject } from '../probes/values.js';

const CONNECTS = /^(child_process|cluster|dgram|dns|https?|http2|net|readline|tls)(\/|$)/;
/** Also tells a database library, which loads its driver only when it connects. */
const CONNECTING_CODE = /(?<![\w$])fetch\(|\bglobalThis\.fetch\b|\bprocess\.stdin\b|\b(create|get)(Connection|Pool)\(/;

/** How the package's own code sees what it imports: as it is, through a view, or not at all. */
export class Imports {
  /** What loading has made necessary, by module and member. */
  readonly replaced = new Map<string, Replacement>();
  /** Set while the cause of a failed load is sought, which may be in any module. */
  viewsAll = false;
  /** Whether any imported module can connect. */
  mayConnect = false;
  private readonly names = new Map<string, Set<string>>();
  private readonly connecting = new Map<string, boolean>();
  private readonly views = new Map<string, { readonly real: unknown; readonly view: unknown }>();

  constructor(
    private readonly rules: DoubleRules,
    private readonly viewerOf: (module: string) => Viewer,
  ) {
    for (const module of rules.replace) this.add({ module, how: 'absent', member: 'default', why: 'config' });
  }

  add(replacement: Replacement): void {
    this.replaced.set(`${replacement.module} ${replacement.member}`, replacement);
  }

  remove({ module, member }: Replacement): void {
    this.replaced.delete(`${module} ${member}`);
  }

  isKept = (module: string): boolean => this.rules.keep.some((kept) => [kept, `node:${kept}`].includes(module));
  isAbsent = (module: string): boolean => this.replaced.get(`${module} default`)?.how === 'absent';
  connects = (module: string): boolean => this.connecting.get(module) === true;
  namesOf = (module: string): string[] => [...(this.names.get(module) ?? [])];

  /** Gives a function that reads what the code gets for an export, or with `default` for the whole module. */
  reader(specifier: string, dependency: Dependency, name: string, read: () => unknown): () => unknown {
    const module = moduleName(specifier, dependency);
    if (!module) return read;
    this.names.set(module, (this.names.get(module) ?? new Set<string>()).add(name));
    let last: { real: unknown; view: unknown } | undefined;
    return () => {
      const real = read();
      if (!last || last.real !== real) last = { real, view: this.view(module, dependency, name, real) };
      return last.view;
    };
  }

  private view(module: string, dependency: Dependency, name: string, real: unknown): unknown {
    if (this.isAbsent(module)) return absent(name, this.viewerOf(module));
    if (!isObject(real)) return real;
    if (!this.connecting.has(module)) this.connecting.set(module, canConnect(dependency));
    this.mayConnect ||= this.connects(module);
    // Only a view tells which objects come from a module that is to be kept.
    const isSuspect =
      this.isKept(module) || (this.viewsAll && (typeof dependency !== 'string' || /^fs\b/.test(dependency)));
    if (!this.connects(module) && !isSuspect && ![...this.replaced.values()].some((one) => one.module === module))
      return real;
    const key = `${module} ${name}`;
    if (this.views.get(key)?.real !== real)
      this.views.set(key, { real, view: viewOf(real, name, this.viewerOf(module)) });
    return this.views.get(key)!.view;
  }
}

/** The name by which a test can replace it; undefined for a module of the package's own. */
export function moduleName(specifier: string, dependency: Dependency): string | undefined {
  if (typeof dependency === 'string') return dependency ? `node:${dependency.replace(/^node:/, '')}` : specifier;
  return dependency.definition.own || /^[./#]/.test(specifier) ? undefined : specifier;
}

function canConnect(dependency: Dependency): boolean {
  if (typeof dependency === 'string') return CONNECTS.test(dependency.replace(/^node:/, ''));
  const sources = new Set<Source>([dependency]);
  for (const { builtins, imported, definition } of sources) {
    if ([...builtins].some(canConnect)) return true;
    if ('code' in definition.body && CONNECTING_CODE.test(definition.body.code)) return true;
    for (const next of imported) sources.add(next);
  }
  return false;
}
