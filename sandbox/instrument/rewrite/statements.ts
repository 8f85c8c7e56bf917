import type { AnyNode } from 'acorn';
import type { NodeOf } from '../../../engine/syntax/source.js';
import { discriminate } from './conditions.js';
import type { Writer } from './writer.js';

/** The probes in front of a statement. Those of a labelled one stand before its label, so that `continue` still finds a loop. */
export function counters(writer: Writer, node: AnyNode): string {
  const id = writer.plan.statements.get(node);
  const own = id === undefined ? '' : `${writer.countStatement(id)};`;
  return node.type === 'LabeledStatement' ? own + counters(writer, node.body) : own;
}

function countBranch(writer: Writer, id: number | undefined): string {
  return id === undefined ? '' : `${writer.count(id)};`;
}

export function rewriteIf(writer: Writer, node: NodeOf<'IfStatement'>): string {
  const { branches, missingElses } = writer.plan;
  const text = writer.copy(node, (child) =>
    child === node.test ? writer.write(child) : `{${countBranch(writer, branches.get(child))}${writer.write(child)}}`,
  );
  return missingElses.has(node) ? `${text}else{${countBranch(writer, missingElses.get(node))}}` : text;
}

export function rewriteLoop(writer: Writer, node: AnyNode & { body: AnyNode }, prologue = ''): string {
  return writer.copy(node, (child) =>
    child === node.body ? `{${prologue}${writer.burn()}${writer.write(child)}}` : writer.write(child),
  );
}

/** Once the steps are spent, no handler may run: it could swallow the error and carry on. */
export function rewriteTry(writer: Writer, node: NodeOf<'TryStatement' | 'CatchClause'>): string {
  const handler = node.type === 'CatchClause' ? node.body : node.finalizer;
  const check = `${writer.runtime}.fuel<0&&${writer.runtime}.exhaust();`;
  return writer.copy(node, (child) => (child === handler ? `{${check}${writer.write(child)}}` : writer.write(child)));
}

/** `write` gives the code for a statement of a clause. */
export function rewriteSwitch(
  writer: Writer,
  node: NodeOf<'SwitchStatement'>,
  write = (statement: AnyNode) => writer.write(statement),
): string {
  const { discriminant, label } = discriminate(writer, node);
  const rewriteClause = (clause: NodeOf<'SwitchCase'>) => {
    const { test, consequent } = clause;
    const at = consequent[0]?.start ?? clause.end;
    const head = writer.splice(clause.start, at, test ? [test] : [], (child) => label(clause, child));
    const counter = countBranch(writer, writer.plan.branches.get(clause));
    return head + counter + writer.splice(at, clause.end, consequent, write);
  };
  return writer.copy(node, (child) =>
    child.type === 'SwitchCase' ? writer.inside(child, () => rewriteClause(child)) : discriminant,
  );
}

/** Whether `node` leaves its semicolon to the parser, which may not insert one before the code that we add. */
export function lacksSemicolon(writer: Writer, node: AnyNode): boolean {
  if (writer.code[node.end - 1] === ';') return false;
  if (node.type !== 'VariableDeclaration') return SELF_TERMINATED.test(node.type);
  const { parent } = writer;
  return !parent?.type.startsWith('For') || ('body' in parent && parent.body === node);
}

const SELF_TERMINATED =
  /^(Expression|Return|Throw|Break|Continue|DoWhile|Debugger)Statement$|^(PropertyDefinition|ExportDefaultDeclaration)$/;
