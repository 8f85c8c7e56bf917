import type { AnyNode } from 'acorn';
import { type Mutator, reached, textOf } from './mutator.js';

/** A variable or a member of one. Reading it in another's place can be written as it stands. */
const PLAIN = /^[\w$]+(\.[\w$]+)*$/;
const MOST_PAIRS = 2;

/** For each value of a pair: what takes its place, and the mutant's id once its holder is being written. */
const partners = new WeakMap<AnyNode, { readonly text: string; id?: number }>();

/** The arguments of a call, or the values of an object's fields. */
function valuesOf(node: AnyNode, code: string): AnyNode[] {
  if (node.type === 'ObjectExpression')
    return node.properties.flatMap((part) => (part.type === 'Property' && !part.shorthand ? part.value : []));
  if (node.type !== 'CallExpression' && node.type !== 'NewExpression') return [];
  return /^(Math|Object)\.|\.(call|apply|bind)$/.test(textOf(code, node.callee)) ? [] : node.arguments.slice(0, 2);
}

/** Two arguments, or two fields, change places. Only inputs that differ show it. */
export const swap: Mutator = ({ node, code, ancestors }) => {
  const isPlain = (value: AnyNode) =>
    /^(Identifier|MemberExpression)$/.test(value.type) && PLAIN.test(textOf(code, value));
  const values = ancestors.some(({ type }) => type.includes('Function')) ? valuesOf(node, code).filter(isPlain) : [];
  const pairs = values
    .flatMap((one, at) => (at % 2 === 0 && values[at + 1] ? [[one, values[at + 1]!] as const] : []))
    .filter(([one, other]) => textOf(code, one) !== textOf(code, other))
    .slice(0, MOST_PAIRS);
  if (pairs.length === 0) return undefined;
  for (const [one, other] of pairs)
    partners.set(one, { text: textOf(code, other) }).set(other, { text: textOf(code, one) });
  return {
    faults: pairs.map(([one, other]) => ({
      kind: 'swap',
      replacement: [
        code.slice(node.start, one.start),
        textOf(code, other),
        code.slice(one.end, other.start),
        textOf(code, one),
        code.slice(other.end, node.end),
      ].join(''),
    })),
    write(_writer, id, inner) {
      for (const [at, pair] of pairs.entries()) for (const value of pair) partners.get(value)!.id = id + at;
      return inner();
    },
  };
};

/** Has no faults of its own: it writes one half of a swap. */
export const swapped: Mutator = ({ node }) => {
  const partner = partners.get(node);
  if (!partner) return undefined;
  return {
    faults: [],
    write: (writer, _id, inner) =>
      partner.id === undefined ? inner() : `(${reached(writer, partner.id)}?${partner.text}:${inner()})`,
  };
};
