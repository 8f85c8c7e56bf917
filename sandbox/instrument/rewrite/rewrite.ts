import type { AnyNode } from 'acorn';
import type { SourceFile } from '../../../engine/model/source.js';
import { findToken, isOpenChain, lastName, type NodeOf } from '../../../engine/syntax/source.js';
import type { TargetPlan } from '../targets/plan.js';
import type { Bindings } from './bindings.js';
import { comparison, optionalMethod, present, tested } from './conditions.js';
import {
  hasComputedName,
  inferredName,
  named,
  rewriteClassBody,
  rewriteField,
  rewriteFunction,
  statementsWith,
} from './functions.js';
import { counters, lacksSemicolon, rewriteIf, rewriteLoop, rewriteSwitch, rewriteTry } from './statements.js';
import { type Dialect, Writer } from './writer.js';

export function rewriteFile(file: SourceFile, plan: TargetPlan, bindings: Bindings, dialect: Dialect): string {
  return new Writer(file.code, plan, bindings, dialect, counted).write(file.program);
}

/** The dialect's code for a node, with the probes that count it. */
function counted(writer: Writer, node: AnyNode): string {
  const { parent, plan } = writer;
  const text = tested(writer, node, writer.dialect.rewrite(writer, node)) + (lacksSemicolon(writer, node) ? ';' : '');
  if (node.type.endsWith('Statement'))
    return parent?.type === 'LabeledStatement' ? text : counters(writer, node) + text;
  const statement = plan.statements.get(node);
  const branch = parent?.type === 'IfStatement' ? undefined : plan.branches.get(node);
  if ((statement === undefined && branch === undefined) || hasComputedName(parent)) return text;
  const name = inferredName(node, parent);
  const probe = statement === undefined ? writer.count(branch!) : writer.countStatement(statement);
  return `(${probe},${name === undefined ? text : named(name, text)})`;
}

/** What every build does to a node. */
export function rewriteNode(writer: Writer, node: AnyNode): string {
  const { code } = writer;
  switch (node.type) {
    case 'Identifier':
    case 'Literal':
      return code.slice(node.start, node.end);
    case 'Program':
      if (node.body.length === 0) return code;
      return statementsWith(writer, node.body, [0, code.length], () => writer.register(node));
    case 'StaticBlock': {
      const opening = findToken(code, node.start, '{') + 1;
      const body = statementsWith(writer, node.body, [opening, node.end - 1], () => writer.register(node));
      return `${code.slice(node.start, opening)}${body}}`;
    }
    case 'BlockStatement':
      return `{${writer.register(node)}${writer.splice(node.start + 1, node.end, node.body)}`;
    case 'FunctionDeclaration':
    case 'FunctionExpression':
    case 'ArrowFunctionExpression':
      return rewriteFunction(writer, node);
    case 'ClassBody':
      return rewriteClassBody(writer, node);
    case 'PropertyDefinition':
      return rewriteField(writer, node);
    case 'AssignmentPattern':
      return withInitializer(writer, node, node.right);
    case 'Property':
      return node.computed ? withInitializer(writer, node, node.key) : writer.copy(node);
    case 'IfStatement':
      return rewriteIf(writer, node);
    case 'ForStatement':
    case 'ForInStatement':
    case 'ForOfStatement':
    case 'WhileStatement':
    case 'DoWhileStatement':
    case 'WithStatement':
      return rewriteLoop(writer, node);
    case 'TryStatement':
    case 'CatchClause':
      return rewriteTry(writer, node);
    case 'SwitchStatement':
      return rewriteSwitch(writer, node);
    case 'ThrowStatement': {
      const probe = node.argument.type === 'NewExpression' ? 'made' : 'thrown';
      return writer.copy(node, (argument) => `(${writer.runtime}.${probe}((${writer.write(argument)})))`);
    }
    case 'BinaryExpression':
      return writer.plan.comparisons.has(node) ? comparison(writer, node) : writer.copy(node);
    case 'NewExpression':
    case 'CallExpression':
      return rewriteCall(writer, node);
    default:
      return writer.copy(node);
  }
}

function withInitializer(writer: Writer, node: AnyNode, initializer: AnyNode): string {
  return writer.copy(node, (child) =>
    child === initializer ? writer.initializer(() => writer.write(child)) : writer.write(child),
  );
}

function rewriteCall(writer: Writer, node: NodeOf<'CallExpression' | 'NewExpression'>): string {
  const { callee } = node;
  if (node.type === 'CallExpression' && node.optional) {
    const inspect = (method: string) => present(writer, writer.plan.presences.get(callee), method);
    return writer.copy(node, (child) =>
      child === callee ? optionalMethod(writer, callee, inspect) : writer.write(child),
    );
  }
  if (node.type === 'NewExpression' && lastName(callee) === 'Proxy') {
    return `(${writer.runtime}.proxy(${writer.copy(node)}))`;
  }
  if (callee.type === 'MemberExpression' && lastName(callee) === 'revocable' && lastName(callee.object) === 'Proxy') {
    return `(${writer.runtime}.revocable(${writer.copy(node)}))`;
  }
  return makesError(node) ? `(${writer.runtime}.made(${writer.copy(node)}))` : writer.copy(node);
}

/** `new XError(…)` or `XError(…)`. */
export function makesError(node: AnyNode): boolean {
  if (node.type !== 'NewExpression' && (node.type !== 'CallExpression' || isOpenChain(node))) return false;
  return /^(?:[A-Z]\w*)?(?:Error|Exception)$/.test(lastName(node.callee) ?? '');
}
