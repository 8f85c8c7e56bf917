import { camelCase, moduleName } from '../code/names.js';
import { type Holder, isClassSyntax, lookUp } from '../execute/exports.js';
import type { ExportPath } from '../model/operation.js';
import { classIn } from '../model/type.js';
import type { Web } from '../model/web.js';
import { addInherited, addOwn, addProtocols, holdsSubjectCode } from './members.js';
import type { RuntimeType } from './method.js';
import type { MethodPool } from './method-pool.js';
import { addRoutes, fingerprintOf } from './routes.js';

const INSTANCES_INSPECTED = 6;
/** A class on its own lacks the others that would call what it stores in a field later, so objects are still looked at now and then. */
const LOOK_AGAIN = 37;
const KEYS_SCANNED = 12;
const MOST_TYPES = 1500;
/** A function that makes routes of its arguments could make new apps without end. Past this many, only those with new code count. */
const MOST_MADE_APPS = 4;

/** Gives each live object its exact type, and brings that type's operations into the method pool. */
export class RuntimeTypes {
  readonly all: RuntimeType[] = [];
  private readonly byName = new Map<string, RuntimeType>();
  private readonly byPrototype = new WeakMap<object, RuntimeType | null>();
  /** By the code that they hold, since closures and classes made in a call are new objects each time. */
  private readonly byCode = new Map<string | number, RuntimeType>();
  private readonly exportedClasses = new Map<object, { name: string; of: ExportPath }>();

  private met = 0;
  private madeApps = 0;
  private readonly routeSites = new Set<string>();
  private readonly apps = new WeakMap<object, RuntimeType>();

  /** The `exported` objects are reached by name, so an exported function is no type of its own. */
  constructor(
    private readonly pool: MethodPool,
    private readonly exported: ReadonlyMap<unknown, ExportPath>,
    private readonly web: Web,
  ) {}

  named(name: string): RuntimeType | undefined {
    return this.byName.get(name);
  }

  /** Gives a class the name that it is exported by. Must come before any type is asked for. */
  nameClass(prototype: object, name: string, of: ExportPath): void {
    if (!this.exportedClasses.has(prototype)) this.exportedClasses.set(prototype, { name, of });
  }

  /** The nearest exported class of `value`. */
  exportedClassOf(value: object): ExportPath | undefined {
    for (let prototype = Object.getPrototypeOf(value); prototype; prototype = Object.getPrototypeOf(prototype)) {
      const exported = this.exportedClasses.get(prototype);
      if (exported) return exported.of;
    }
    return undefined;
  }

  /** Undefined for primitives and for data with no operations of the subject's. */
  typeOf(value: unknown): RuntimeType | undefined {
    if (this.web.serviceOf(value)) return this.ofService(value);
    if (typeof value === 'function') return this.ofFunction(value as unknown as Holder);
    if (typeof value !== 'object' || value === null) return undefined;
    try {
      const prototype = Object.getPrototypeOf(value);
      if (prototype === Array.prototype) return undefined;
      const plain = prototype === null || prototype === Object.prototype;
      const type = plain ? this.ofShape(value as Holder) : this.ofPrototype(prototype);
      if (type && (type.inspected < INSTANCES_INSPECTED || (this.pool.isAlone && ++this.met % LOOK_AGAIN === 0))) {
        type.inspected++;
        addOwn(this.pool, type, value as Holder);
      }
      return type;
    } catch {
      // A proxy of the subject's may refuse to be looked at.
      return undefined;
    }
  }

  /** The type of an app, a router or a server, whose operations are its routes. One without `name` was made by a call. */
  ofService(app: unknown, name?: string, file?: string): RuntimeType | undefined {
    const service = this.web.serviceOf(app)!;
    let type = this.apps.get(app as object) ?? this.byCode.get(fingerprintOf(service));
    const sites = type ? [] : service.routes.map(({ site }) => `${service.framework} ${site}`);
    const hasNewCode = sites.some((site) => !this.routeSites.has(site));
    if (!type && (name !== undefined || hasNewCode || this.madeApps++ < MOST_MADE_APPS)) {
      for (const site of sites) this.routeSites.add(site);
      type = this.create(fingerprintOf(service), name ?? (service.framework === 'router' ? 'router' : 'app'), 'object');
      if (type) addRoutes(this.pool, type, service, file);
    }
    if (type) this.apps.set(app as object, type);
    return type;
  }

  ofPrototype(prototype: object): RuntimeType | undefined {
    let type = this.byPrototype.get(prototype);
    if (type === undefined) {
      type = this.classify(prototype) ?? null;
      this.byPrototype.set(prototype, type);
    }
    return type ?? undefined;
  }

  private classify(prototype: object): RuntimeType | undefined {
    const exported = this.exportedClasses.get(prototype);
    if (!exported && !holdsSubjectCode(this.pool, prototype)) {
      const parent = Object.getPrototypeOf(prototype);
      const inherited = parent && parent !== Object.prototype ? this.ofPrototype(parent) : undefined;
      return inherited ?? this.ofIterator(prototype as Holder);
    }
    const code = this.codeOf(prototype, Reflect.ownKeys(prototype));
    const known = exported || code < 0 ? undefined : this.byCode.get(`class ${code}`);
    if (known) return known;
    const name = this.classNameOf(prototype) ?? this.makerOf(code);
    const ancestors: string[] = [];
    for (
      let parent = Object.getPrototypeOf(prototype);
      parent && parent !== Object.prototype;
      parent = Object.getPrototypeOf(parent)
    ) {
      ancestors.push(this.byPrototype.get(parent)?.name ?? this.classNameOf(parent) ?? '');
    }
    const form = isIterator(prototype) ? 'iterator' : 'object';
    // Its name gets a number if another class has it, and declarations tell the two apart by their files.
    const qualified = classIn(name, this.pool.knowledge.targets[code]?.file ?? '');
    const namesakes = this.pool.knowledge.facts.declarations.filter(
      (one) => one.kind === 'constructor' && one.name === name,
    );
    if (namesakes.length > 1) ancestors.push(qualified);
    if (this.byName.has(name)) ancestors.push(name);
    const type = this.create(`class ${code}`, name, form, ancestors, exported?.of);
    if (type && namesakes.length > 1) this.byName.set(qualified, type);
    if (type) addInherited(this.pool, type, prototype);
    return type;
  }

  /** The name of the class whose instances have `prototype`, if that is one of the subject's. Its operations stay unknown. */
  classNameOf(prototype: object): string | undefined {
    const own: unknown = Object.getOwnPropertyDescriptor(prototype, 'constructor')?.value;
    const isNamed = typeof own === 'function' && own.name && holdsSubjectCode(this.pool, prototype);
    return this.exportedClasses.get(prototype)?.name ?? (isNamed ? String(own.name) : undefined);
  }

  private ofIterator(prototype: Holder): RuntimeType | undefined {
    if (!isIterator(prototype)) return undefined;
    const name = Symbol.asyncIterator in prototype ? 'AsyncIterator' : 'Iterator';
    return this.byCode.get(name) ?? this.withProtocols(this.create(name, name, 'iterator'), prototype);
  }

  private ofShape(object: Holder): RuntimeType | undefined {
    const code = this.codeOf(object, Object.keys(object).slice(0, KEYS_SCANNED));
    if (code < 0) return undefined;
    const form = isIterator(object) ? 'iterator' : 'object';
    const key = `shape ${code}`;
    return this.byCode.get(key) ?? this.withProtocols(this.create(key, this.makerOf(code), form), object);
  }

  private ofFunction(live: Holder): RuntimeType | undefined {
    const fn = this.pool.probes.functionOf(live);
    if (fn < 0 || this.exported.has(live)) return undefined;
    const known = this.byCode.get(fn);
    if (known) return known;
    const type = this.create(fn, this.makerOf(fn), 'function');
    if (!type) return undefined;
    this.pool.add({
      operation: {
        kind: 'invoke',
        id: `${type.name}()`,
        owner: type.name,
        ...(isClassSyntax(live) && { constructs: true }),
      },
      name: '',
      live,
      receiver: type,
    });
    addOwn(this.pool, type, live);
    if (Object.getPrototypeOf(live) !== Function.prototype) addInherited(this.pool, type, Object.getPrototypeOf(live));
    return type;
  }

  private withProtocols(type: RuntimeType | undefined, holder: Holder): RuntimeType | undefined {
    if (type) addProtocols(this.pool, type, holder);
    return type;
  }

  /** The first function target that `holder` holds under `keys`, or -1. */
  private codeOf(holder: object, keys: readonly PropertyKey[]): number {
    for (const key of keys) {
      const value: unknown = Object.getOwnPropertyDescriptor(holder, key)?.value;
      const isOwn = typeof value === 'function' && (key === 'constructor' || !this.exported.has(value));
      const fn = isOwn ? this.pool.probes.functionOf(value) : -1;
      if (fn >= 0 && fn < this.pool.knowledge.targets.length) return fn;
    }
    return -1;
  }

  /** A name for what has none, from the function that makes it: `createStore()`. */
  private makerOf(fn: number): string {
    const { targets } = this.pool.knowledge;
    const isNamed = (id: number) => /^[\p{L}$_][\p{L}\d$_.]*$/u.test(targets[id]?.name ?? '');
    let maker = targets[fn]?.within ?? -1;
    let calls = '()';
    for (; maker >= 0 && !isNamed(maker); calls += '()') maker = targets[maker]!.within;
    if (maker >= 0) {
      const { name, file } = targets[maker]!;
      return ((/^(exports|default)$/.test(name!) && camelCase(moduleName(file))) || name) + calls;
    }
    return isNamed(fn) ? targets[fn]!.name! : 'result';
  }

  private create(
    code: string | number,
    wanted: string,
    form: RuntimeType['form'],
    ancestors: readonly string[] = [],
    exported?: ExportPath,
  ): RuntimeType | undefined {
    if (this.all.length >= MOST_TYPES) return undefined;
    let name = wanted;
    for (let n = 2; this.byName.has(name); n++) name = `${wanted}${n}`;
    const type = {
      name,
      form,
      lineage: [name, ...ancestors],
      exported,
      methods: [],
      producers: new Set([]),
      inspected: 0,
    };
    this.all.push(type);
    this.byName.set(name, type);
    if (!this.byCode.has(code)) this.byCode.set(code, type);
    return type;
  }
}

function isIterator(holder: object): boolean {
  return typeof lookUp(holder, 'next') === 'function' && (Symbol.iterator in holder || Symbol.asyncIterator in holder);
}
