import type { AnyNode, CallExpression, MemberExpression } from 'acorn';
import { isFunction } from '../../../engine/syntax/nodes.js';
import { isOpenChain, keyName, lastName } from '../../../engine/syntax/source.js';
import { canHold, replacing } from '../rewrite/calls.js';
import type { Writer } from '../rewrite/writer.js';

/** Methods whose receiver and first argument make a hint. */
const ASKING =
  /^(startsWith|endsWith|includes|indexOf|lastIndexOf|split|test|exec|match|matchAll|search|replace|replaceAll|has|get|header|hasOwnProperty)$/;

/** An expression that calls the runtime only while the engine collects hints. */
export function whenListening(writer: Writer, call: string): string {
  return `${writer.runtime}.listening&&${writer.runtime}.${call}`;
}

/** The code for `node`, whose value is put in `temporary` and then shown to the runtime by `call`. */
export function shown(writer: Writer, node: AnyNode, temporary: string, call: string): string {
  return `(${temporary}=${writer.value(node)},${whenListening(writer, call)},${temporary})`;
}

const readsArguments = new WeakMap<Writer, boolean>();

/** Whether the node being written can meet an input. At the top level, only a script's can. */
function seesInputs(writer: Writer): boolean {
  if (!readsArguments.has(writer)) readsArguments.set(writer, /\bargv\b|\bparseArgs\b|\.opts\(/.test(writer.code));
  return readsArguments.get(writer)! || writer.path.some(isFunction);
}

/** Whether `holder` may be, or come from, an argument. */
function mayBeInput(writer: Writer, holder: AnyNode): boolean {
  if (holder.type === 'Identifier') return holder.name !== 'arguments' && !writer.bindings.globals.has(holder);
  if (holder.type === 'MemberExpression') return lastName(holder) !== 'prototype';
  return !/^(ThisExpression|Super|Literal|TemplateLiteral|ArrayExpression|MetaProperty)$/.test(holder.type);
}

/** Whether the node being written is only read, so that its value can stand in for it. */
function isPlainRead({ path }: Writer): boolean {
  const chained = path.at(-2)?.type === 'ChainExpression';
  const [outer, parent, node] = [-3, -2, -1].map((index) => path.at(chained ? index - 1 : index));
  switch (parent?.type) {
    case 'AssignmentExpression':
    case 'AssignmentPattern':
    case 'ForInStatement':
    case 'ForOfStatement':
      return parent.left !== node;
    case 'CallExpression':
      return parent.callee !== node;
    case 'MemberExpression':
      return parent.object !== node || parent.optional || !isOpenChain(node);
    case 'UnaryExpression':
      return parent.operator !== 'delete';
    case 'Property':
      return outer?.type !== 'ObjectPattern';
    default:
      return !/^(UpdateExpression|ArrayPattern|RestElement|TaggedTemplateExpression)$/.test(parent?.type ?? '');
  }
}

/** A read that reports a miss. It stays `holder.key`, with an inline cache of its own. */
export function watchedRead(writer: Writer, node: MemberExpression): string | undefined {
  const { object, property, computed } = node;
  const name = keyName(property, computed);
  if (name === 'prototype' || !canHold(node) || !mayBeInput(writer, object) || !isPlainRead(writer)) return undefined;
  if (!seesInputs(writer)) return undefined;
  const first = writer.value(object);
  const holder = writer.temporary();
  const key = computed ? writer.temporary() : JSON.stringify(name);
  const read = writer.copy(node, (child) => {
    if (child === object) return `(${holder}=${first})`;
    return computed ? `${key}=${writer.value(child)}` : writer.write(child);
  });
  const value = writer.temporary();
  return `((${value}=${read})===void 0&&${whenListening(writer, `missed(${holder},${key})`)},${value})`;
}

/** A method call that reports what it asks, or that the method is missing. */
export function watchedCall(writer: Writer, node: CallExpression): string | undefined {
  const { callee } = node;
  if (node.optional || !seesInputs(writer)) return undefined;
  const name = lastName(callee);
  const [first, second] = node.arguments.some(({ type }) => type === 'SpreadElement') ? [] : node.arguments;
  if (first && name === 'isArray') {
    const value = writer.temporary();
    return replacing(writer, node, [[first, () => shown(writer, first, value, `typed(${value},"array")`)]]);
  }
  if (first && second && asksForOwnKey(callee)) {
    const [holder, key] = [writer.temporary(), writer.temporary()];
    return replacing(writer, node, [
      [first, () => `(${holder}=${writer.value(first)})`],
      [second, () => shown(writer, second, key, `asked("hasOwnProperty",${holder},${key})`)],
    ]);
  }
  if (callee.type !== 'MemberExpression' || name === undefined || !canHold(callee)) return undefined;
  const { object } = callee;
  const asks = first && ASKING.test(name);
  // A model's own statics call those that it inherits from another package.
  const mayGoOut = object.type === 'ThisExpression' && writer.path.some((outer) => isFunction(outer) && outer.async);
  if (!asks && !mayGoOut && !mayBeInput(writer, object)) return undefined;
  const [receiver, method] = [writer.temporary(), JSON.stringify(name)];
  const held = () => shown(writer, object, receiver, `calling(${receiver},${method})`);
  const member = () => writer.inside(callee, () => replacing(writer, callee, [[object, held]]));
  if (!asks) return replacing(writer, node, [[callee, member]]);
  const argument = writer.temporary();
  return replacing(writer, node, [
    [callee, member],
    [first, () => shown(writer, first, argument, `asked(${method},${receiver},${argument})`)],
  ]);
}

/** `Object.hasOwn(…)`, `hasOwnProperty.call(…)` and their usual aliases. */
function asksForOwnKey(callee: AnyNode): boolean {
  const method = callee.type === 'MemberExpression' && lastName(callee) === 'call' ? callee.object : callee;
  return /^_*(has|hasOwn\w*|hop)$/.test(lastName(method) ?? '') && (method !== callee || lastName(method) !== 'has');
}
