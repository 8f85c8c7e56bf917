import type { AnyNode } from 'acorn';
import { isCall, isClass, isFunction, isTypeof, keyOf, lastNameOf, specifierOf } from '../../engine/syntax/nodes.js';
import { bindingOf, isArguments, originsOf } from '../syntax/bindings.js';
import { childrenOf, excerptOf, isCallee, parentOf, type Routine } from '../syntax/tree.js';

/** Where the values in a condition come from. */
export interface Sources {
  /** The nodes of the condition itself. */
  readonly own: readonly AnyNode[];
  /** Those, and then the nodes of the values that its variables were given, the nearest first. */
  readonly all: readonly AnyNode[];
  /** The parameters of the function around it. */
  readonly inputs: readonly string[];
  /** The properties of `this`. */
  readonly fields: readonly string[];
  /** A global, the clock or chance. */
  readonly environment: AnyNode | undefined;
  /** A function of a dependency or of a built-in module. */
  readonly foreign: AnyNode | undefined;
}

/** A condition is traced back through the variables that it names, up to this many nodes. */
const MAX_NODES = 200;
/** Built-in modules whose results follow from their arguments alone. */
const COMPUTING = /^(node:)?(path|url|util|buffer|querystring|string_decoder)\b/;
const ENVIRONMENT = /^(process|window|document|navigator|self|global|globalThis|define|module|exports|Deno|Intl)$/;

export function sourcesOf(roots: readonly AnyNode[], routine: Routine): Sources {
  const own = nodesOf(roots, false);
  const all = nodesOf(roots, true);
  const inputs = [...new Set(all.flatMap((node) => (isInput(node, routine) ? excerptOf(node) : [])))];
  // A library that takes its built-ins from the global object does not thereby depend on where it runs.
  const isIncidental = (node: AnyNode) => inputs.length > 0 && !own.includes(node) && !isSetting(node);
  const environment = all.find((node) => isEnvironment(node) && !isIncidental(node));
  return {
    own,
    all,
    inputs,
    fields: all.flatMap((node) => (isField(node) ? (keyOf(node) ?? []) : [])),
    environment: environment && chainOf(environment),
    foreign: all.filter(isCall).find(({ callee }) => isForeign(callee))?.callee,
  };
}

function nodesOf(roots: readonly AnyNode[], trace: boolean): AnyNode[] {
  const nodes = new Set(roots);
  for (const node of nodes) {
    if (nodes.size > MAX_NODES) break;
    if (isFunction(node) || isClass(node)) continue;
    for (const child of childrenOf(node)) nodes.add(child);
    const binding = trace && !isCalled(node) ? bindingOf(node) : undefined;
    for (const { from } of binding ? originsOf(binding) : []) if (from.type !== 'Argument') nodes.add(from);
  }
  return [...nodes];
}

/** `f` in `f(…)`, `f.call(…)` and `f.apply(…)`. */
function isCalled(node: AnyNode): boolean {
  const parent = parentOf(node);
  return isCallee(node) || (parent?.type === 'MemberExpression' && /^(call|apply)$/.test(keyOf(parent) ?? ''));
}

/** `a.b.c` for its `a`. */
function chainOf(node: AnyNode): AnyNode {
  const parent = parentOf(node);
  const goesOn = parent?.type === 'MemberExpression' && parent.object === node && !isCallee(parent);
  return goesOn && keyOf(parent) !== undefined && keyOf(parent) !== 'length' ? chainOf(parent) : node;
}

export function rootOf(node: AnyNode): AnyNode {
  return node.type === 'MemberExpression' ? rootOf(node.object) : node;
}

export function isGlobal(node: AnyNode): boolean {
  return node.type === 'Identifier' && node.name !== 'undefined' && !bindingOf(node);
}

function isInput(node: AnyNode, routine: Routine): boolean {
  const binding = bindingOf(node);
  return binding?.routine === routine && (binding.parameter !== undefined || isArguments(node));
}

function isField(node: AnyNode): node is AnyNode & { type: 'MemberExpression' } {
  return node.type === 'MemberExpression' && node.object.type === 'ThisExpression' && !isCallee(node);
}

function isEnvironment(node: AnyNode): boolean {
  if (isCall(node)) return /^(Date\.now|Math\.random|performance\.now|new Date)\(\)$/.test(excerptOf(node));
  return isGlobal(node) && (ENVIRONMENT.test(lastNameOf(node)!) || isTypeof(parentOf(node)!));
}

/** Whether a part of the environment differs from one run to the next, and not only between platforms. */
function isSetting(node: AnyNode): boolean {
  return isCall(node) || (lastNameOf(node) === 'process' && !isTypeof(parentOf(node)!));
}

/** Whether `callee` comes from a module that is not the subject's. */
function isForeign(callee: AnyNode): boolean {
  const binding = bindingOf(rootOf(callee));
  if (!binding) return false;
  const sources = [binding.declaration && parentOf(binding.declaration), ...originsOf(binding).map(({ from }) => from)];
  return sources.some((source) => {
    const specifier = source && source.type !== 'Argument' ? specifierOf(rootOf(source)) : undefined;
    return specifier !== undefined && !COMPUTING.test(specifier) && !binding.routine.file.imports.has(specifier);
  });
}
