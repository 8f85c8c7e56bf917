import type { AnyNode, MemberExpression } from 'acorn';
import { isOpenChain } from '../../../engine/syntax/source.js';
import type { Writer } from './writer.js';

/** Whether the object of `member` can be put in a temporary. */
export function canHold(member: MemberExpression): boolean {
  if (member.object.type === 'Super' || member.property.type === 'PrivateIdentifier') return false;
  return member.optional || !isOpenChain(member.object);
}

/** `node`, with code of its own for some of its children. */
export function replacing(writer: Writer, node: AnyNode, parts: readonly (readonly [AnyNode, () => string])[]): string {
  return writer.copy(node, (child) => parts.find(([part]) => part === child)?.[1]() ?? writer.write(child));
}
