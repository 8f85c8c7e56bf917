import { isClassSyntax, isObject, isPlainObject, lookUp } from '../execute/exports.js';
import type { Declaration } from '../model/facts.js';
import { type ExportPath, type Operation, traitsOf } from '../model/operation.js';
import { type Type, UNKNOWN } from '../model/type.js';
import type { Random } from '../random.js';
import { Slot, type SlotContext } from '../slots/slot.js';
import type { Instance, World } from '../world.js';
import { type ConfigFunctions, configFunctionsOf } from './config.js';
import { type Exported, listEnums, listExports, listSupplied } from './exported.js';
import { addHandler } from './handlers.js';
import type { Knowledge } from './knowledge.js';
import type { Method, RuntimeType } from './method.js';
import { MethodPool, type Selection } from './method-pool.js';
import { addCommand, addServices } from './programs.js';
import { RuntimeTypes } from './runtime-types.js';
import { fixedSignature } from './signature.js';

/** The operations and types of the subject, found by looking at the loaded modules. */
export class Catalog {
  readonly pool: MethodPool;
  readonly types: RuntimeTypes;
  /** The exported functions, classes and other objects, by their live value. */
  readonly exports = new Map<unknown, ExportPath>();
  readonly config: ConfigFunctions;
  private readonly moduleChangers: Method[];
  private readonly mainModule: string | undefined;

  constructor(world: World, instance: Instance, knowledge: Knowledge, context: SlotContext, selection: Selection) {
    this.mainModule = world.entries[0]?.module;
    this.config = configFunctionsOf(instance, world.entries);
    const factories = [...this.config.factories.keys()];
    this.pool = new MethodPool(
      knowledge,
      world.probes,
      { ...context, factories, doubles: world.outside.isOpen },
      selection,
    );
    this.types = new RuntimeTypes(this.pool, this.exports, world.web);
    const listed = listExports(instance, world);
    const exported = addServices(world, instance, this.pool, this.types, listed);
    for (const entry of world.entries) if (entry.command) addCommand(this.pool, entry);
    for (const { descriptor, name, of } of exported) {
      if (isObject(descriptor.value) || typeof descriptor.value === 'symbol') this.exports.set(descriptor.value, of);
      if (this.isClass(descriptor.value, name)) this.types.nameClass(descriptor.value.prototype, name, of);
    }
    for (const [live, of] of listEnums(instance, world.entries))
      if (!this.exports.has(live)) this.exports.set(live, of);
    const supplied = listSupplied(instance, world.entries, world.probes).filter(
      ({ descriptor }) => !this.exports.has(descriptor.value),
    );
    for (const { descriptor, name, of, parent } of supplied)
      if (!parent) this.types.nameClass(descriptor.value.prototype, name, of);
    for (const item of exported) {
      const live: unknown = item.descriptor.value;
      if (this.isClass(live, item.name)) this.addClass(item, live);
      else if (typeof live !== 'function') this.addData(item);
      else if (!addHandler(this.pool, item, this.idOf(item))) this.addFunction(item, 0);
    }
    for (const item of supplied) this.addSupplied(item);
    for (const [name, operation] of this.config.factories) {
      const type = this.types.named(name);
      const file = type?.methods[0]?.file ?? world.entries[0]?.module;
      const factory = this.pool.add({ operation, name: '', file, signature: fixedSignature(context), aid: true });
      if (factory) type?.producers.add(factory);
    }
    for (const method of this.pool.methods) this.declaredResultOf(method)?.producers.add(method);
    this.moduleChangers = this.pool.methods.filter(
      ({ operation, role, facts }) =>
        role !== 'omitted' &&
        (operation.kind === 'assign' || (operation.kind === 'call' && facts?.effects.writesModule)),
    );
  }

  /** The type that `method` is declared to give, if that is a known class. */
  declaredResultOf(method: Method): RuntimeType | undefined {
    const { operation } = method;
    if (traitsOf(operation).does === 'construct') return this.types.named(operation.owner);
    const name = this.declaredResultName(method);
    return name === undefined ? undefined : this.types.named(name);
  }

  declaredResultName({ declaration, facts }: Method): string | undefined {
    const declared = declaration?.overloads[0]?.returns ?? facts?.returns;
    const returns = declared?.kind === 'builtin' && declared.name === 'Promise' ? declared.of?.[0] : declared;
    return (returns?.kind === 'union' ? returns.of : [returns]).find((type) => type?.kind === 'instance')?.name;
  }

  /** One of the exported operations that change module state, if there is any. */
  moduleChanger(random: Random): Method | undefined {
    return this.moduleChangers.length > 0 ? random.pick(this.moduleChangers) : undefined;
  }

  private isClass(live: unknown, name: string): live is { prototype: object } {
    if (typeof live !== 'function' || !isObject(live.prototype)) return false;
    if (isClassSyntax(live) || Reflect.ownKeys(live.prototype).some((key) => key !== 'constructor')) return true;
    const parent = Object.getPrototypeOf(live.prototype);
    const writes = this.pool.knowledge.factsOf(this.pool.probes.functionOf(live))?.effects.writes ?? [];
    const extendsOther = parent !== Object.prototype && Object.hasOwn(live.prototype, 'constructor');
    return /^[A-Z]/.test(name) && (writes.length > 0 || extendsOther);
  }

  private addClass(item: Exported, live: { prototype: object }): void {
    const type = this.types.ofPrototype(live.prototype);
    if (!type) return;
    const { of, name } = item;
    const declaration = this.declarationOf(item, ['constructor']);
    const owner = type.name;
    // A proxy around a class hides its code, but its prototype still points there.
    const code = this.pool.probes.functionOf(live) < 0 ? (lookUp(live.prototype, 'constructor') ?? live) : live;
    const base = { name, live: code, file: of.module, pure: false };
    const suffix = type.exported === of ? owner : name;
    const method = this.pool.add({
      ...base,
      operation: { kind: 'construct', of, id: `new ${suffix}`, owner },
      declaration,
      oddness: declaration?.abstract ? 4 : 0,
    });
    if (method && declaration?.abstract) {
      const stubs = new Slot(this.pool.context, 'stubs', this.abstractMembersOf(owner), UNKNOWN);
      const { slots, required } = method.signature;
      const signature = { ...method.signature, slots: [stubs, ...slots], required: required + 1 };
      this.pool.add({ ...base, operation: { kind: 'subclass', of, id: `extends ${suffix}`, owner }, signature });
    }
    // Older classes often answer a call without `new` too, and some are mainly meant to be called.
    if (!isClassSyntax(live)) this.addFunction(item, /^[A-Z]/.test(name) ? 1 : 0, declaration, owner);
  }

  private addFunction(item: Exported, oddness: number, fallback?: Declaration, owner = item.parent?.name ?? ''): void {
    const { of, name, descriptor } = item;
    const declaration = this.declarationOf(item, ['function', 'static', 'method']) ?? fallback;
    const operation = { kind: 'call', of, id: this.idOf(item), owner } as const;
    this.pool.add({ operation, name, live: descriptor.value, file: of.module, declaration, oddness, aid: oddness > 0 });
  }

  private addSupplied({ of, name, parent, descriptor: { value: live } }: Exported): void {
    const owner = this.types.ofPrototype((parent?.descriptor.value ?? live).prototype)?.name;
    if (owner === undefined) return;
    const operation: Operation = parent
      ? { kind: 'call', of, id: `${owner}.${name}`, owner }
      : { kind: 'construct', of, id: `new ${owner}`, owner };
    this.pool.add({ operation, name, live, file: of.module, pure: false, outsider: true });
  }

  private addData(item: Exported): void {
    const { of, name, descriptor } = item;
    const live: unknown = descriptor.value;
    const named = { of, id: this.idOf(item), owner: item.parent?.name ?? '' };
    const base = { name: '', file: of.module };
    const signature = fixedSignature(this.pool.context);
    // The functions of a namespace are exports of their own.
    if (isPlainObject(live) && Object.values(Object.getOwnPropertyDescriptors(live)).some(isMethod)) return;
    const read = { ...base, live: descriptor.get, signature, pure: true, aid: !descriptor.get };
    const method = this.pool.add({ ...read, operation: { kind: 'read', ...named } });
    if (method) this.types.typeOf(live)?.producers.add(method);
    const kind = typeof live;
    const isRead = this.pool.knowledge.facts.constants.names.some(({ value }) => value === name);
    const isSetting = item.assignable && isRead && (kind === 'number' || kind === 'boolean' || kind === 'string');
    if (!descriptor.set && !isSetting) return;
    this.pool.add({
      ...base,
      operation: { kind: 'assign', ...named, id: `${named.id}=` },
      live: descriptor.set,
      signature: isSetting ? fixedSignature(this.pool.context, [name, { kind }]) : undefined,
      pure: false,
      aid: !descriptor.set,
      oddness: 1,
    });
  }

  private idOf(item: Exported): string {
    const id = item.parent ? `${this.idOf(item.parent)}.${item.name}` : item.name;
    const holder = this.pool.get(id)?.operation;
    return holder && 'of' in holder && holder.of !== item.of ? `${item.of.module}#${id}` : id;
  }

  private declarationOf(item: Exported, kinds: Declaration['kind'][]): Declaration | undefined {
    const isMain = item.of.path.length === 0 || item.of.path.at(-1) === 'default';
    const names = isMain ? [item.name, 'default'] : [item.name];
    const parent = item.parent;
    const parentIsMain = parent !== undefined && (parent.of.path.length === 0 || parent.of.path.at(-1) === 'default');
    const owners = parent ? [parent.name, ...(parentIsMain ? ['default', ''] : [])] : ['', 'default'];
    const file = this.pool.knowledge.targets[this.pool.probes.functionOf(item.descriptor.value)]?.file;
    const found = this.pool.knowledge.declarationOf(
      kinds,
      kinds[0] === 'constructor' ? [item.name, ...owners] : owners,
      names,
      file,
    );
    // The default export of typings that name no file is the main module's, not that of every module.
    return found?.name === 'default' && found.file === undefined && item.of.module !== this.mainModule
      ? undefined
      : found;
  }

  private abstractMembersOf(owner: string): Type {
    const members = this.pool.knowledge.facts.declarations.filter(
      (declaration) => declaration.owner === owner && declaration.abstract && declaration.kind === 'method',
    );
    const fields = members.map(({ name, overloads: [overload] }) => {
      const parameters = overload?.parameters.map(({ declared }) => declared) ?? [];
      return {
        name,
        optional: false,
        type: { kind: 'function', parameters, returns: overload?.returns ?? UNKNOWN } as const,
      };
    });
    return { kind: 'object', fields };
  }
}

function isMethod({ value }: PropertyDescriptor): boolean {
  return typeof value === 'function';
}
