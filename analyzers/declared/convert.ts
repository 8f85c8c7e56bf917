import type * as TS from 'typescript';
import type { Parameter, Signature } from '../../engine/model/facts.js';
import { classIn, type Field, type Type, UNKNOWN } from '../../engine/model/type.js';
import { builtinNamed, typeOfKind } from '../builtins.js';
import { obtain } from '../maps.js';
import { union } from '../types/union.js';
import { ts } from './compiler.js';
import { isPlatform } from './program.js';
import { classNameOf, isBareData, isConstructed, lacksFields, literalOf, namesakesIn, resolved } from './symbols.js';
import { templateOf } from './templates.js';

// Bounds that keep libraries built of generic types cheap.
const MAX_DEPTH = 5;
const MAX_FIELDS = 48;
const MAX_MEMBERS = 64;
const MAX_NAMED = 600;
const MAX_CONVERSIONS = 40_000;
/** Of the checker's, for all definitions. Those that are met last lie deepest, often in a dependency's computed types. */
const MAX_INSTANTIATIONS = 100_000;
/** Anonymous types are written out wherever they stand, so one definition could otherwise grow exponentially. */
const MAX_CONVERSIONS_PER_DEFINITION = 400;
/** A generic interface with more members than this is described once, not for each of its type arguments. */
const MAX_INSTANTIATED = 16;

const { TypeFlags, SymbolFlags, ObjectFlags } = ts;
const PRIMITIVES: readonly (readonly [TS.TypeFlags, string])[] = [
  [TypeFlags.Boolean, 'boolean'],
  [TypeFlags.StringLike, 'string'],
  [TypeFlags.NumberLike, 'number'],
  [TypeFlags.BigIntLike, 'bigint'],
  [TypeFlags.ESSymbolLike, 'symbol'],
  [TypeFlags.Null, 'null'],
  [TypeFlags.VoidLike, 'undefined'],
  [TypeFlags.NonPrimitive, 'object'],
];

/** Turns the checker's types into ours. */
export class Converter {
  /** Classes, and interfaces that an exported constructor makes, with the name that each goes by. */
  readonly classes = new Map<TS.Symbol, string>();
  /** The interfaces that functions return, whose methods are operations too. */
  readonly returned = new Set<TS.Symbol>();
  /** The subject files whose enums were met, and the platform's classes that were. */
  readonly enumFiles = new Set<string>();
  readonly builtins = new Set<string>();
  readonly checker: TS.TypeChecker;
  private readonly names = new Map<TS.Type, string>();
  private readonly taken = new Set<string>();
  private readonly signatures = new Map<TS.Signature, Signature>();
  private conversions = 0;
  private limit = MAX_CONVERSIONS;

  private readonly namesakes: ReadonlySet<string>;

  constructor(
    readonly program: TS.Program,
    /** The subject file that holds the code for what a file declares. */
    readonly implementationOf: (file: TS.SourceFile) => string | undefined,
  ) {
    this.namesakes = namesakesIn(program.getSourceFiles().filter(implementationOf));
    this.checker = program.getTypeChecker();
  }

  /** The definitions of all the named types that were met, and of those met in defining them. */
  definitions(): Record<string, Type> {
    const defined: [string, Type][] = [];
    const enough = this.program.getInstantiationCount() + MAX_INSTANTIATIONS;
    for (const [type, name] of this.names) {
      if (this.program.getInstantiationCount() > enough) {
        defined.push([name, type.isUnion() ? UNKNOWN : typeOfKind('object')]);
        continue;
      }
      this.limit = Math.min(MAX_CONVERSIONS, this.conversions + MAX_CONVERSIONS_PER_DEFINITION);
      defined.push([name, this.structure(type, 1)]);
    }
    return Object.fromEntries(defined);
  }

  isOfPlatform(symbol: TS.Symbol | undefined): boolean {
    const declaration = symbol?.declarations?.[0];
    return declaration !== undefined && isPlatform(this.program, declaration.getSourceFile());
  }

  signature(signature: TS.Signature, depth = 0): Signature {
    const known = this.signatures.get(signature);
    if (known) return known;
    const parameters = signature.parameters.flatMap((symbol) => this.parameters(symbol, depth));
    // Without an annotation the checker would have to work through the function's body.
    const written = signature.declaration?.type;
    const instance = this.writtenInstance(written);
    const result = written && !instance ? this.checker.getReturnTypeOfSignature(signature) : undefined;
    if (depth === 0 && result?.symbol && result.symbol.flags & SymbolFlags.Interface) this.returned.add(result.symbol);
    const converted = { parameters, returns: result ? this.convert(result, depth + 1) : (instance ?? UNKNOWN) };
    if (depth === 0) this.signatures.set(signature, converted);
    return converted;
  }

  /** The type of a parameter or property. */
  typeOf(symbol: TS.Symbol, depth: number): Type {
    const declaration = symbol.valueDeclaration;
    const written = declaration && 'type' in declaration ? (declaration.type as TS.Node | undefined) : undefined;
    const instance = this.writtenInstance(written);
    if (instance) return instance;
    const type = this.checker.getTypeOfSymbol(symbol);
    if (!(type.flags & TypeFlags.Any && written && ts.isUnionTypeNode(written))) return this.convert(type, depth);
    // One member that cannot be resolved has swallowed the others.
    return union(written.types.map((member) => this.convert(this.checker.getTypeFromTypeNode(member), depth)));
  }

  /** `Parser<…>` is a Parser whatever its type arguments are, and working those out is most of the checker's work. */
  private writtenInstance(node: TS.Node | undefined, hops = 0): Type | undefined {
    if (!node || !ts.isTypeReferenceNode(node)) return undefined;
    const named = this.checker.getSymbolAtLocation(node.typeName);
    const symbol = named && resolved(this.checker, named);
    const alias = symbol?.declarations?.find(ts.isTypeAliasDeclaration);
    if (alias) return hops < MAX_DEPTH ? this.writtenInstance(alias.type, hops + 1) : undefined;
    return symbol && symbol.flags & SymbolFlags.Class && !this.isOfPlatform(symbol) ? this.instance(symbol) : undefined;
  }

  private fileOf(symbol: TS.Symbol | undefined): string | undefined {
    return symbol?.valueDeclaration && this.implementationOf(symbol.valueDeclaration.getSourceFile());
  }

  private literal(type: TS.LiteralType): Type {
    const file = this.fileOf(type.symbol);
    if (file) this.enumFiles.add(file);
    return literalOf(type);
  }

  private instance(symbol: TS.Symbol): Type {
    const name = obtain(this.classes, symbol, () => classNameOf(symbol));
    const file = this.namesakes.has(name) ? this.fileOf(symbol) : undefined;
    const instance = { kind: 'instance', name: file ? classIn(name, file) : name } as const;
    if (!isBareData(symbol)) return instance;
    const literal = this.refer(this.checker.getDeclaredTypeOfSymbol(symbol), symbol, 1);
    return lacksFields(symbol) ? literal : union([literal, instance]);
  }

  private parameters(symbol: TS.Symbol, depth: number): Parameter[] {
    const node =
      symbol.valueDeclaration && ts.isParameter(symbol.valueDeclaration) ? symbol.valueDeclaration : undefined;
    const name = symbol.name.replace(/^__\d+$/, 'options');
    const type = this.typeOf(symbol, depth);
    const optional = node?.questionToken !== undefined || node?.initializer !== undefined;
    const plain = { name, used: UNKNOWN, optional, rest: false };
    if (!node?.dotDotDotToken) return [{ ...plain, declared: optional ? withoutUndefined(type) : type }];
    if (type.kind === 'tuple') return type.of.map((declared, i) => ({ ...plain, name: `${name}${i}`, declared }));
    return [{ ...plain, declared: type.kind === 'array' ? type.of : UNKNOWN, optional: true, rest: true }];
  }

  convert(type: TS.Type, depth: number): Type {
    const { flags } = type;
    if (flags & (TypeFlags.Any | TypeFlags.Unknown | TypeFlags.Never)) return UNKNOWN;
    if (flags & TypeFlags.BooleanLiteral) return { kind: 'literal', value: this.checker.typeToString(type) === 'true' };
    if (type.isLiteral()) return this.literal(type);
    if (flags & TypeFlags.TemplateLiteral) return templateOf(type as TS.TemplateLiteralType);
    if (type.isUnion() && !(flags & TypeFlags.Boolean)) return this.refer(type, type.aliasSymbol, depth);
    const primitive = PRIMITIVES.find(([mask]) => flags & mask);
    if (primitive) return typeOfKind(primitive[1]);
    if (depth > MAX_DEPTH || this.conversions > this.limit) return UNKNOWN;
    this.conversions++;
    if (flags & TypeFlags.Instantiable) {
      const declaration = type.isTypeParameter() ? type.symbol?.declarations?.[0] : undefined;
      const written = declaration && ts.isTypeParameterDeclaration(declaration) ? declaration.constraint : undefined;
      const instance = this.writtenInstance(written);
      // Solving a computed type is slow, and worth it only for a parameter itself.
      if (instance || (!declaration && depth > 0)) return instance ?? UNKNOWN;
      const constraint = this.checker.getBaseConstraintOfType(type);
      return constraint && constraint !== type ? this.convert(constraint, depth + 1) : UNKNOWN;
    }
    if (type.isIntersection()) {
      // An extra on an instance is nothing that a test could add, and a brand on a primitive only by a cast.
      const core = type.types.find(
        (part) => !(part.flags & (TypeFlags.Object | TypeFlags.Instantiable)) || this.isNominal(part),
      );
      if (!core) return this.refer(type, type.aliasSymbol, depth);
      const plain = this.convert(core, depth);
      const hasBrand = type.types.some((part) => part.flags & TypeFlags.Object && part.getProperties().length > 0);
      return hasBrand && (plain.kind === 'number' || plain.kind === 'string') ? { ...plain, branded: true } : plain;
    }
    return this.object(type as TS.ObjectType, depth);
  }

  private isNominal({ symbol }: TS.Type): boolean {
    if (!symbol || symbol.flags & SymbolFlags.TypeLiteral) return false;
    return (
      this.classes.has(symbol) ||
      (symbol.flags & SymbolFlags.Class) !== 0 ||
      this.isOfPlatform(symbol) ||
      isConstructed(this.checker, symbol)
    );
  }

  private object(type: TS.ObjectType, depth: number): Type {
    const { symbol, objectFlags } = type;
    const reference = objectFlags & ObjectFlags.Reference ? (type as TS.TypeReference) : undefined;
    const args = () =>
      (reference ? this.checker.getTypeArguments(reference) : []).map((part) => this.convert(part, depth + 1));
    if (this.checker.isTupleType(type)) {
      const { fixedLength, hasRestElement } = (type as TS.TupleTypeReference).target;
      const of = args().slice(0, reference!.target.typeParameters?.length ?? 0);
      return hasRestElement && fixedLength <= 1 ? { kind: 'array', of: union(of) } : { kind: 'tuple', of };
    }
    if (objectFlags & (ObjectFlags.Anonymous | ObjectFlags.Mapped)) {
      return symbol?.flags & SymbolFlags.Class ? typeOfKind('function') : this.refer(type, type.aliasSymbol, depth);
    }
    if (this.isOfPlatform(symbol)) {
      if (/^(Readonly|Concat|TemplateStrings)?Array(Like)?$/.test(symbol.name))
        return { kind: 'array', of: args()[0] ?? UNKNOWN };
      const name = builtinNamed(symbol.name);
      const count = name === 'Map' ? 2 : /^(Set|Promise|(Async)?Iterable)$/.test(name ?? '') ? 1 : 0;
      if (name) this.builtins.add(name);
      if (name) return { kind: 'builtin', name, ...(count > 0 && { of: args().slice(0, count) }) };
      if (/^(Object|Function|String|Number|Boolean)$/.test(symbol.name)) return typeOfKind(symbol.name.toLowerCase());
    } else if (symbol && this.isNominal(type)) {
      return this.instance(symbol);
    }
    const isLarge = reference && this.checker.getPropertiesOfType(reference.target).length > MAX_INSTANTIATED;
    return this.refer(isLarge ? reference.target : type, symbol, depth);
  }

  /** A type with a name of its own is defined once and referred to, which is also how it can hold itself. */
  private refer(type: TS.Type, symbol: TS.Symbol | undefined, depth: number): Type {
    const isFlat =
      type.isUnion() && type.types.length <= 8 && type.types.every(({ flags }) => !(flags & TypeFlags.StructuredType));
    const isUtility = symbol === type.aliasSymbol && this.isOfPlatform(symbol);
    if (!symbol || isFlat || isUtility || (!type.isUnion() && type.getCallSignatures().length > 0))
      return this.structure(type, depth);
    if (!this.names.has(type)) {
      if (this.names.size >= MAX_NAMED) return type.isUnion() ? UNKNOWN : typeOfKind('object');
      const name = this.taken.has(symbol.name) ? `${symbol.name}#${this.names.size}` : symbol.name;
      this.taken.add(name);
      this.names.set(type, name);
    }
    return { kind: 'named', name: this.names.get(type)! };
  }

  private structure(type: TS.Type, depth: number): Type {
    if (type.isUnion()) {
      const isBoolean = type.types.filter(({ flags }) => flags & TypeFlags.BooleanLiteral).length === 2;
      const convert = (part: TS.Type) =>
        isBoolean && part.flags & TypeFlags.BooleanLiteral ? typeOfKind('boolean') : this.convert(part, depth);
      // The checker sorts `undefined` and `null` first, but they are the least telling.
      const members = type.types.slice(0, MAX_MEMBERS).map(convert);
      const present = members.filter(({ kind }) => kind !== 'undefined' && kind !== 'null');
      const isLost = present.length > 0 && union(present).kind === 'unknown';
      return isLost ? UNKNOWN : union([...present, ...members]);
    }
    const [call] = type.getCallSignatures();
    if (call) {
      const { parameters, returns } = this.signature(call, depth + 1);
      return { kind: 'function', parameters: parameters.map(({ declared }) => declared), returns };
    }
    if (type.getConstructSignatures().length > 0) return typeOfKind('function');
    const properties = this.checker.getPropertiesOfType(type).filter(({ name }) => !/^(__@|#)/.test(name));
    const isOptional = ({ flags }: TS.Symbol) => (flags & SymbolFlags.Optional) !== 0;
    if (properties.length > MAX_FIELDS) properties.sort((a, b) => Number(isOptional(a)) - Number(isOptional(b)));
    const fields = properties.slice(0, MAX_FIELDS).map((property): Field => {
      const optional = isOptional(property);
      const declared = this.typeOf(property, depth + 1);
      return { name: property.name, type: optional ? withoutUndefined(declared) : declared, optional };
    });
    const index = type.getStringIndexType() ?? type.getNumberIndexType();
    return { kind: 'object', fields, ...(index && { index: this.convert(index, depth + 1) }) };
  }
}

function withoutUndefined(type: Type): Type {
  return type.kind === 'union' ? union(type.of.filter(({ kind }) => kind !== 'undefined')) : type;
}
