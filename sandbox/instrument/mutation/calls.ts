import type { AnyNode } from 'acorn';
import { findToken, isOpenChain, linkedFrom } from '../../../engine/syntax/source.js';
import { canHold, replacing } from '../rewrite/calls.js';
import { optionalMethod, present } from '../rewrite/conditions.js';
import type { Writer } from '../rewrite/writer.js';
import { edited, infect, isOn, type Mutator, reached, textOf } from './mutator.js';

const OPPOSITES = new Map(
  [
    'startsWith endsWith',
    'every some',
    'min max',
    'toLowerCase toUpperCase',
    'toLocaleLowerCase toLocaleUpperCase',
    'trimStart trimEnd',
    'setUTCDate setTime',
    'setDate setTime',
    'setFullYear setMonth',
    'setHours setMinutes',
    'setSeconds setMilliseconds',
    'setUTCFullYear setUTCMonth',
    'setUTCHours setUTCMinutes',
    'setUTCSeconds setUTCMilliseconds',
  ].flatMap((pair) => {
    const [one, other] = pair.split(' ') as [string, string];
    return [[one, other] as const, [other, one] as const];
  }),
);
const DROPPED = /^(charAt|filter|slice|substr|substring|trim|reverse|sort)$/;

/** It takes the whole call apart, since the coverage dialect would write the callee without asking for its mutants. */
export const methodSwap: Mutator = ({ node, code }) => {
  if (node.type !== 'CallExpression' || node.optional) return undefined;
  const { callee } = node;
  if (callee.type !== 'MemberExpression' || callee.computed || callee.property.type !== 'Identifier') return undefined;
  const { name, start, end } = callee.property;
  const other = OPPOSITES.get(name);
  if (!other) return undefined;
  const dot = findToken(code, callee.object.end, '.');
  // Ordinary input is in the wanted case already, so the loss of such a call is a mistake of its own.
  const others = name.endsWith('Case') ? [other, 'valueOf'] : [other];
  return {
    faults: others.map((one) => ({ kind: 'method', replacement: edited(code, node, start, end - start, one) })),
    write(writer, id) {
      const choices = others.map((one, at) => `${reached(writer, id + at)}?"${one}":`).join('');
      const member = () => {
        const object = writer.splice(callee.start, callee.optional ? dot + 1 : dot, [callee.object]);
        return `${object}[${writer.breaks(dot, start)}${choices}"${name}"]`;
      };
      return replacing(writer, node, [[callee, () => writer.inside(callee, member)]]);
    },
  };
};

export const methodDrop: Mutator = ({ node, parent, code }) => {
  if (node.type !== 'CallExpression' || node.optional || node.callee.type !== 'MemberExpression') return undefined;
  const { callee } = node;
  const name = !callee.computed && callee.property.type === 'Identifier' ? callee.property.name : '';
  if (!DROPPED.test(name) || !canHold(callee)) return undefined;
  if (isOpenChain(node) && parent && linkedFrom(parent) === node && !('optional' in parent && parent.optional)) {
    return undefined;
  }
  return {
    faults: [{ kind: 'method', replacement: textOf(code, callee.object) }],
    write(writer, id) {
      const receiver = writer.temporary();
      let object = '';
      const held = () => {
        object = writer.value(callee.object);
        return receiver;
      };
      const member = () => writer.inside(callee, () => replacing(writer, callee, [[callee.object, held]]));
      const call = replacing(writer, node, [[callee, member]]);
      const result = writer.temporary();
      // Only a string shows by its result that the call did nothing.
      const before = `typeof ${receiver}==="string"||${infect(writer, id)}`;
      const after = `${result}===${receiver}||${infect(writer, id)}`;
      return `(${receiver}=${object},${isOn(writer, id)}?${receiver}:(${before},${result}=${call},${after},${result}))`;
    },
  };
};

/** Tells the runtime what a `?.` met, and which `?.` before it in the chain may have skipped ahead. */
function reportLink(writer: Writer, id: number, link: AnyNode, value: string): string {
  let earlier = linkedFrom(link);
  while (earlier && !('optional' in earlier && earlier.optional)) earlier = linkedFrom(earlier);
  return `${writer.runtime}.chained(${id},${value},${link.end},${earlier?.end ?? 0})`;
}

function withoutQuestionMark(code: string, link: AnyNode) {
  const at = findToken(code, linkedFrom(link)!.end, '?.');
  const replacement = edited(code, link, at, 2, link.type === 'MemberExpression' && !link.computed ? '.' : '');
  return [{ kind: 'optional', node: link, replacement }];
}

/** At the value in front of a `?.`, unless that is a method. */
export const optionalValue: Mutator = ({ node, parent, code }) => {
  if (!parent || linkedFrom(parent) !== node || !('optional' in parent && parent.optional)) return undefined;
  if (parent.type === 'CallExpression' && /^(Member|Chain)Expression$/.test(node.type)) return undefined;
  return {
    faults: withoutQuestionMark(code, parent),
    write(writer, id, inner) {
      const text = writer.value(node, inner());
      const value = writer.temporary();
      return `(${value}=${text},${reportLink(writer, id, parent, value)},${value})`;
    },
  };
};

export const optionalCall: Mutator = ({ node, code }) => {
  if (node.type !== 'CallExpression' || !node.optional || node.callee.type !== 'MemberExpression') return undefined;
  const { callee } = node;
  if (isOpenChain(callee.object) && !callee.optional) return undefined;
  return {
    faults: withoutQuestionMark(code, node),
    write(writer, id) {
      const inspect = (method: string) =>
        `${present(writer, writer.plan.presences.get(callee), method)},${reportLink(writer, id, node, method)}`;
      return replacing(writer, node, [[callee, () => optionalMethod(writer, callee, inspect)]]);
    },
  };
};
