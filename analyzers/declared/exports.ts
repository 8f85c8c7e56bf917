import type * as TS from 'typescript';
import type { Declaration, Signature } from '../../engine/model/facts.js';
import { UNKNOWN } from '../../engine/model/type.js';
import { attempt } from '../attempt.js';
import { ts } from './compiler.js';
import type { Converter } from './convert.js';
import { classNameOf, isDeprecated, isInternal, isReadOnly, originalOf, resolved } from './symbols.js';
import { variantsOf } from './variants.js';

const MAX_DECLARATIONS = 8000;
/** Past this many, an inherited member keeps the types of the class that declares it, which are worked out only once. */
const MAX_SPECIALISED = 250;
const MAX_OVERLOADS = 8;
/** How deep exported objects and namespaces are searched for functions. */
const MAX_NESTING = 2;

const { SymbolFlags, ModifierFlags } = ts;

interface Exported {
  readonly symbol: TS.Symbol;
  readonly owner: string;
  readonly name: string;
  readonly nesting: number;
}

/** Declares what `modules` export, and the members of every class and returned interface that those mention. */
export function declarationsOf(modules: readonly TS.SourceFile[], converter: Converter): Declaration[] {
  const { checker, classes, returned, implementationOf } = converter;
  const declarations: Declaration[] = [];
  const described = new Set<TS.Symbol>();
  const seen = new Map<TS.Symbol, Set<string>>();
  const exported = modules.flatMap((file) => exportsOf(checker, file));

  function declare(kind: Declaration['kind'], owner: string, name: string, symbol: TS.Symbol, overloads: Signature[]) {
    const node = symbol.valueDeclaration ?? symbol.declarations?.[0];
    const file = node && implementationOf(node.getSourceFile());
    const modifiers = node ? ts.getCombinedModifierFlags(node) : 0;
    const hidden = kind === 'constructor' ? (symbol.members?.get(ts.InternalSymbolName.Constructor) ?? symbol) : symbol;
    const internal = isInternal(symbol) || isInternal(hidden);
    const abstract = (modifiers & ModifierFlags.Abstract) !== 0;
    declarations.push({
      kind,
      owner,
      name,
      ...(file !== undefined && { file }),
      overloads,
      internal,
      abstract,
      ...(isDeprecated(symbol) && { deprecated: true }),
    });
  }

  const convertAll = (signatures: readonly TS.Signature[]) =>
    signatures.slice(0, MAX_OVERLOADS).flatMap((signature) => variantsOf(signature, converter));

  function declareMembers(type: TS.Type, owner: string, kind: 'method' | 'static'): void {
    for (const own of checker.getPropertiesOfType(type)) {
      if (declarations.length >= MAX_DECLARATIONS) return;
      const member = declarations.length < MAX_SPECIALISED ? own : originalOf(checker, own);
      if (member.flags & SymbolFlags.Prototype || /^(#|__[@#])/.test(member.name) || converter.isOfPlatform(member))
        continue;
      const memberType = checker.getNonNullableType(checker.getTypeOfSymbol(member));
      const calls = memberType.getCallSignatures();
      if (kind === 'static' && memberType.getConstructSignatures().length > 0) {
        exported.push({ symbol: member, owner, name: member.name, nesting: MAX_NESTING });
      } else if (calls.length > 0) declare(kind, owner, member.name, member, convertAll(calls));
      else {
        const returns = converter.typeOf(member, 1);
        const value = { name: 'value', declared: returns, used: UNKNOWN, optional: false, rest: false };
        declare('property', owner, member.name, member, [{ parameters: isReadOnly(member) ? [] : [value], returns }]);
      }
    }
  }

  function declareClass(instance: TS.Symbol, statics: TS.Type | undefined): void {
    if (described.has(instance)) return;
    described.add(instance);
    const name = classes.get(instance) ?? instance.name;
    if (statics) {
      const overloads = convertAll(statics.getConstructSignatures());
      const returns = { kind: 'instance', name } as const;
      declare(
        'constructor',
        name,
        name,
        instance,
        overloads.map(({ parameters }) => ({ parameters, returns })),
      );
      declareMembers(statics, name, 'static');
    }
    declareMembers(checker.getDeclaredTypeOfSymbol(instance), name, 'method');
  }

  /** The class or interface that `type` constructs, which is a class to us from then on. */
  function constructedBy(type: TS.Type): TS.Symbol | undefined {
    const [signature] = type.getConstructSignatures();
    const instance = signature && checker.getReturnTypeOfSignature(signature).getSymbol();
    if (!instance || !(instance.flags & (SymbolFlags.Class | SymbolFlags.Interface))) return undefined;
    if (converter.isOfPlatform(instance)) return undefined;
    if (!classes.has(instance)) classes.set(instance, classNameOf(instance));
    return instance;
  }

  function declareExport({ symbol, owner, name, nesting }: Exported): void {
    const names = seen.get(symbol) ?? new Set();
    if (names.has(`${owner}.${name}`) || declarations.length >= MAX_DECLARATIONS) return;
    seen.set(symbol, names.add(`${owner}.${name}`));
    const type = checker.getTypeOfSymbol(symbol);
    const calls = type.getCallSignatures();
    if (calls.length > 0) declare(owner === '' ? 'function' : 'method', owner, name, symbol, convertAll(calls));
    const instance = constructedBy(type);
    if (instance) declareClass(instance, type);
    const isHolder = type.flags & ts.TypeFlags.StructuredType && !converter.isOfPlatform(type.getSymbol());
    // An exported instance is described by its class.
    if (type.getSymbol() && classes.has(type.getSymbol()!)) return;
    if (instance || !isHolder || nesting >= MAX_NESTING || symbol.flags & SymbolFlags.Enum) return;
    for (const member of checker.getPropertiesOfType(type)) {
      if (converter.isOfPlatform(member)) continue;
      exported.push({ symbol: resolved(checker, member), owner: name, name: member.name, nesting: nesting + 1 });
    }
  }

  // Every constructed interface must be known as a class before the first parameter is converted.
  for (const { symbol } of exported) attempt(() => constructedBy(checker.getTypeOfSymbol(symbol)), undefined);
  for (const item of exported) attempt(() => declareExport(item), undefined);
  for (const symbol of classes.keys()) {
    const statics = symbol.flags & SymbolFlags.Class ? checker.getTypeOfSymbol(symbol) : undefined;
    attempt(() => declareClass(symbol, statics), undefined);
  }
  for (const symbol of returned) {
    if (!converter.isOfPlatform(symbol)) attempt(() => declareClass(symbol, undefined), undefined);
  }
  return declarations;
}

function exportsOf(checker: TS.TypeChecker, file: TS.SourceFile): Exported[] {
  // An older declaration file wraps everything in `declare module 'name'`.
  const wrapper = file.statements.find((node) => ts.isModuleDeclaration(node) && ts.isStringLiteral(node.name));
  const named = wrapper && ts.isModuleDeclaration(wrapper) ? wrapper.name : file;
  const module = checker.getSymbolAtLocation(file) ?? checker.getSymbolAtLocation(named);
  if (!module) return [];
  const whole = module.exports?.get(ts.InternalSymbolName.ExportEquals);
  const main = whole && resolved(checker, whole);
  const members = main
    ? checker.getPropertiesOfType(checker.getTypeOfSymbol(main))
    : checker.getExportsOfModule(module);
  const isClass = main !== undefined && (main.flags & SymbolFlags.Class) !== 0;
  return [
    ...(main ? [{ symbol: main, owner: '', name: 'default', nesting: MAX_NESTING }] : []),
    ...(isClass ? [] : members).map((member) => ({
      symbol: resolved(checker, member),
      owner: '',
      name: member.name,
      nesting: 0,
    })),
  ].filter(({ symbol }) => symbol.flags & SymbolFlags.Value);
}
