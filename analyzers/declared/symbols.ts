import type * as TS from 'typescript';
import type { Type } from '../../engine/model/type.js';
import { ts } from './compiler.js';

const { SymbolFlags, ModifierFlags } = ts;

/** The name that it has at run time: `export default class Queue` has the symbol `default`. */
export function classNameOf(symbol: TS.Symbol): string {
  const declaration = symbol.valueDeclaration;
  if (!declaration || !ts.isClassLike(declaration)) return symbol.name;
  const name = ts.getNameOfDeclaration(declaration);
  return name && ts.isIdentifier(name) ? name.text : symbol.name;
}

export function literalOf({ value, symbol }: TS.LiteralType): Type {
  const member = symbol?.valueDeclaration;
  const plain = typeof value === 'object' ? BigInt(`${value.negative ? '-' : ''}${value.base10Value}`) : value;
  const isMember = member !== undefined && ts.isEnumMember(member);
  return {
    kind: 'literal',
    value: plain,
    ...(isMember && { name: [member.parent.name.text, memberNameOf(member)] as const }),
  };
}

function memberNameOf({ name }: TS.EnumMember): string {
  return 'text' in name ? name.text : '';
}

export function resolved(checker: TS.TypeChecker, symbol: TS.Symbol): TS.Symbol {
  return symbol.flags & SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
}

export function isReadOnly({ flags, valueDeclaration }: TS.Symbol): boolean {
  if (flags & SymbolFlags.Accessor) return !(flags & SymbolFlags.SetAccessor);
  return (
    valueDeclaration !== undefined && (ts.getCombinedModifierFlags(valueDeclaration) & ModifierFlags.Readonly) !== 0
  );
}

export function isInternal({ declarations: [node] = [] }: TS.Symbol): boolean {
  return node !== undefined && isMarkedInternal(node);
}

export function isMarkedInternal(node: TS.Declaration): boolean {
  if (ts.getCombinedModifierFlags(node) & ModifierFlags.NonPublicAccessibilityModifier) return true;
  return hasTag(node, /@(internal|private|protected)\b/);
}

/** One overload of several may be deprecated while the function is not. */
export function isDeprecated({ declarations = [] }: TS.Symbol): boolean {
  const documented = declarations.filter(
    (node) => declarations.length === 1 || !(ts.isFunctionLike(node) && 'body' in node && node.body),
  );
  return documented.length > 0 && documented.every((node) => hasTag(node, /@deprecated\b/));
}

function hasTag(node: TS.Declaration, tag: RegExp): boolean {
  const commented = ts.isVariableDeclaration(node) ? node.parent.parent : node;
  // Doc comments are not parsed, to save time, so the text is searched.
  const { text } = node.getSourceFile();
  const comment = ts.getLeadingCommentRanges(text, commented.pos)?.at(-1);
  return comment !== undefined && tag.test(text.slice(comment.pos, comment.end));
}

/** A member as it is written, without the type arguments that a subclass gives it. */
export function originalOf(checker: TS.TypeChecker, member: TS.Symbol): TS.Symbol {
  const name = ts.getNameOfDeclaration(member.valueDeclaration);
  return (name && ts.isIdentifier(name) && checker.getSymbolAtLocation(name)) || member;
}

/** A class of public fields that nothing fills in, such as a request's body: its users write object literals. */
export function isBareData({ valueDeclaration: node }: TS.Symbol): boolean {
  if (!node || !ts.isClassDeclaration(node) || node.heritageClauses || node.members.length === 0) return false;
  const hidden = ts.ModifierFlags.NonPublicAccessibilityModifier | ts.ModifierFlags.Static;
  return node.members.every(
    (member) =>
      ts.isPropertyDeclaration(member) &&
      ts.isIdentifier(member.name) &&
      !(ts.getCombinedModifierFlags(member) & hidden),
  );
}

/** Whether a new instance of a class of bare data is without a field that its type promises. */
export function lacksFields({ valueDeclaration: node }: TS.Symbol): boolean {
  const { members } = node as TS.ClassDeclaration;
  return members.some((member) => ts.isPropertyDeclaration(member) && !member.initializer && !member.questionToken);
}

/** The names that more than one of the files' classes have. */
export function namesakesIn(files: readonly TS.SourceFile[]): Set<string> {
  const names = files.flatMap(({ statements }) =>
    statements.filter(ts.isClassDeclaration).flatMap(({ name }) => name?.text ?? []),
  );
  return new Set(names.filter((name, at) => names.indexOf(name) !== at));
}

/** Whether an interface is a class all but in form: its declaration file has a constructor of the same name. */
export function isConstructed(checker: TS.TypeChecker, symbol: TS.Symbol): boolean {
  const node = symbol.declarations?.[0];
  if (!(symbol.flags & SymbolFlags.Interface) || !node?.getSourceFile().isDeclarationFile) return false;
  const value = checker.resolveName(symbol.name, node, SymbolFlags.Variable, true);
  return value !== undefined && checker.getTypeOfSymbol(value).getConstructSignatures().length > 0;
}
