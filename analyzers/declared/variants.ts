import type * as TS from 'typescript';
import type { Parameter, Signature } from '../../engine/model/facts.js';
import { UNKNOWN } from '../../engine/model/type.js';
import { ts } from './compiler.js';
import type { Converter } from './convert.js';

const MAX_VARIANTS = 16;

/**
 * The signature, or several where its last parameter stands for several: `(kind: K, ...args: Events[K])` has one for
 * each event, and a rest parameter that is a union of tuples one for each tuple.
 */
export function variantsOf(signature: TS.Signature, converter: Converter): Signature[] {
  const { checker } = converter;
  const whole = converter.signature(signature);
  const last = signature.parameters.at(-1);
  const node = last?.valueDeclaration;
  if (!last || !node || !ts.isParameter(node) || !(node.dotDotDotToken || signature.typeParameters)) return [whole];
  const before = whole.parameters.slice(0, signature.parameters.length - 1);
  const type = checker.getTypeOfSymbol(last);
  const parametersOf = (own: TS.Type): Parameter[] => {
    const plain = { name: last.name, used: UNKNOWN, optional: node.questionToken !== undefined, rest: false };
    if (!node.dotDotDotToken) return [{ ...plain, declared: converter.convert(own, 1) }];
    if (!checker.isTupleType(own)) return whole.parameters.slice(before.length);
    const { labeledElementDeclarations: labels, elementFlags } = (own as TS.TupleTypeReference).target;
    return checker
      .getTypeArguments(own as TS.TypeReference)
      .slice(0, elementFlags.length)
      .map((item, at) => ({
        ...plain,
        name: labels?.[at]?.name.getText() ?? `${last.name}${at}`,
        declared: converter.convert(item, 1),
        optional: !(elementFlags[at]! & ts.ElementFlags.Required),
        rest: (elementFlags[at]! & ts.ElementFlags.Variable) !== 0,
      }));
  };

  if (node.dotDotDotToken && (type.isUnion() || checker.isTupleType(type))) {
    const tuples = type.isUnion() ? type.types.slice(0, MAX_VARIANTS) : [type];
    return tuples.map((own) => ({ ...whole, parameters: [...before, ...parametersOf(own)] }));
  }
  if (!(type.flags & ts.TypeFlags.IndexedAccess)) return [whole];
  const { objectType, indexType } = type as TS.IndexedAccessType;
  const at = signature.parameters.findIndex((symbol) => checker.getTypeOfSymbol(symbol) === indexType);
  const members = at < 0 ? [] : checker.getPropertiesOfType(objectType).slice(0, MAX_VARIANTS);
  const variants = members.map((member): Signature => {
    const key: Parameter = { ...before[at]!, declared: { kind: 'literal', value: member.name } };
    return { ...whole, parameters: [...before.with(at, key), ...parametersOf(checker.getTypeOfSymbol(member))] };
  });
  return variants.length > 0 ? variants : [whole];
}
