import type { AnyNode } from 'acorn';
import type { FunctionNode } from '../../../engine/syntax/nodes.js';
import {
  childrenOf,
  findToken,
  isAnonymous,
  isDirective,
  keyName,
  type NodeOf,
} from '../../../engine/syntax/source.js';
import { accessors } from './bindings.js';
import type { Writer } from './writer.js';

/** Stands last in a function or class, where the runtime's `functionOf` finds it. */
function marker(writer: Writer, node: AnyNode): string {
  return `/*@fossick ${writer.plan.functions.get(node) ?? -1}*/`;
}

/** Statements with a frame of their own and `prologue` in front, but behind the directives. */
export function statementsWith(
  writer: Writer,
  statements: readonly AnyNode[],
  [start, end]: readonly [number, number],
  prologue: () => string,
): string {
  const rest = statements.filter((statement) => !isDirective(statement));
  const at = statements[statements.length - rest.length - 1]?.end ?? rest[0]?.start ?? end;
  return `${writer.code.slice(start, at)};${writer.body(() => prologue() + writer.splice(at, end, rest))}`;
}

export function rewriteFunction(writer: Writer, node: FunctionNode): string {
  const { body, params } = node;
  const id = writer.plan.functions.get(node);
  const prologue = () =>
    writer.burn() +
    (id === undefined ? '' : `${writer.count(id)};`) +
    writer.register(node) +
    (writer.dialect.enter?.(writer, node) ?? '');
  const afterParameters = params.at(-1)?.end ?? node.start;
  const opening = body.type === 'BlockStatement' ? body.start : findToken(writer.code, afterParameters, '=>') + 2;
  const head = writer.withoutDeclarations(() => {
    const parameters = writer.dialect.parameters?.(writer, node);
    if (parameters === undefined) return writer.splice(node.start, opening, params);
    const closing = findToken(writer.code, afterParameters, ')');
    const after = writer.breaks(afterParameters, closing) + writer.code.slice(closing, opening);
    return writer.code.slice(node.start, params[0]!.start) + parameters + after;
  });
  const inside =
    body.type === 'BlockStatement'
      ? writer.inside(body, () => statementsWith(writer, body.body, [body.start + 1, body.end - 1], prologue))
      : writer.body(() => `${prologue()}return(${writer.splice(opening, node.end, [body])})`);
  return `${head}{${inside}${marker(writer, node)}}`;
}

/** `text` is the code for an anonymous function or class; wherever the result stands, it is called `name`. */
export function named(name: string, text: string): string {
  const key = JSON.stringify(name);
  return `({${name === '__proto__' ? `[${key}]` : key}:${text}})[${key}]`;
}

/** The name that `node` takes from its parent, which a probe between the two would hide. */
export function inferredName(node: AnyNode, parent: AnyNode | undefined): string | undefined {
  if (!isAnonymous(node)) return undefined;
  if (parent?.type === 'PropertyDefinition') return keyName(parent.key, parent.computed);
  if (parent?.type === 'VariableDeclarator') return keyName(parent.id, false);
  return parent?.type === 'AssignmentPattern' ? keyName(parent.left, false) : undefined;
}

/** Whether a field's value takes a name that is only known when the class is made. */
export function hasComputedName(field: AnyNode | undefined): boolean {
  if (field?.type !== 'PropertyDefinition' || !field.value) return false;
  return isAnonymous(field.value) && keyName(field.key, field.computed) === undefined;
}

export function rewriteClassBody(writer: Writer, node: NodeOf<'ClassBody'>): string {
  const members = writer.splice(node.start, node.end - 1, node.body);
  return `${members}${exposePrivateFields(writer, node)}${marker(writer, writer.parent!)}}`;
}

/** A static block that lets module state see the class's `#private` fields. */
function exposePrivateFields(writer: Writer, { body }: NodeOf<'ClassBody'>): string {
  const holder = `${writer.prefix}o`;
  const register = (isStatic: boolean) => {
    const names = body.flatMap((member) =>
      member.type === 'PropertyDefinition' && member.key.type === 'PrivateIdentifier' && member.static === isStatic
        ? `#${member.key.name}`
        : [],
    );
    if (names.length === 0) return '';
    const fields = accessors({ reassigned: names.map((name) => `${holder}.${name}`), fixed: [] }, writer.prefix);
    return `${writer.runtime}.privateFields(${holder}=>${names[0]} in ${holder}&&[${fields}]);`;
  };
  const registrations = writer.withoutDeclarations(() => register(true) + register(false));
  return registrations && `static{${registrations}}`;
}

export function rewriteField(writer: Writer, node: NodeOf<'PropertyDefinition'>): string {
  const { value } = node;
  const id = value && hasComputedName(node) ? writer.plan.statements.get(value) : undefined;
  const field = writer.splice(node.start, node.end, childrenOf(node), (child) =>
    child === value
      ? writer.withoutDeclarations(() => writer.initializer(() => writer.write(child)))
      : writer.write(child),
  );
  if (id === undefined) return field;
  const counter = writer.withoutDeclarations(() => writer.countStatement(id));
  return `${node.static ? 'static ' : ''}#${writer.prefix}${id}=(${counter});${field}`;
}
