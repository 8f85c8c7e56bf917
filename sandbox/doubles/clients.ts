import type { Source } from '../modules/link/catalogue.js';

/**
 * Finds the TypeScript modules of the package's own that only hand on a client of an absent package. Without that
 * package they do not compile, so a runner that checks types has to be given a stand-in for them too.
 */
export class ClientModules {
  private readonly absent = new WeakMap<object, { readonly module: string; readonly member: string }>();
  private readonly imported = new Map<string, Map<string, () => unknown>>();

  noteAbsent(proxy: object, module: string, member: string): void {
    this.absent.set(proxy, { module, member });
  }

  noteImport({ definition: { name: file } }: Source, name: string, read: () => unknown): void {
    if (/\.[cm]?ts$/.test(file)) this.imported.set(file, (this.imported.get(file) ?? new Map()).set(name, read));
  }

  /** In the form of `ReplacedModule.exported`. */
  exportsFrom(module: string): string[] {
    return [...this.imported].flatMap(([file, reads]) => {
      const members = [...reads.values()].map((read) => this.memberOf(module, read));
      return members.every(Boolean)
        ? [...reads.keys()].map((name, at) => `${members[at]} as ${name} from ${file}`)
        : [];
    });
  }

  private memberOf(module: string, read: () => unknown): string | undefined {
    try {
      const origin = this.absent.get(read() as object);
      return origin?.module === module ? origin.member : undefined;
    } catch {
      // Its module failed before the declaration.
      return undefined;
    }
  }
}
