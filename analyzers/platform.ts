import { isBuiltin } from 'node:module';
import type { AnyNode } from 'acorn';
import { GLOBAL_OBJECTS, isFunction, isTypeof, keyOf, specifierOf } from '../engine/syntax/nodes.js';
import type { IndexedFile } from './syntax/bindings.js';
import { ownerOf, parentOf } from './syntax/tree.js';

/** What every realm has and behaves alike in, and what the module wrapper supplies. */
const PLAIN = new Set(
  `undefined NaN Infinity Object Function Array String Number Boolean Symbol BigInt Math JSON RegExp Reflect
  Map Set WeakMap WeakSet Error TypeError RangeError SyntaxError ReferenceError EvalError URIError AggregateError
  ArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array
  Float32Array Float64Array BigInt64Array BigUint64Array parseInt parseFloat isNaN isFinite escape unescape
  encodeURI encodeURIComponent decodeURI decodeURIComponent globalThis arguments module exports require`.split(/\s+/),
);

/** Names that a UMD header tries in turn. They are left out, as is any name that is tested for and that Node lacks. */
const PROBED = new Set(['define', 'window', 'self', 'global']);

/** Strict code that assigns to an undeclared name throws. In a `vm` context, V8 lets it pass after a dozen times. */
const ASSIGNS = /^(AssignmentExpression|For(In|Of)Statement)$/;

/** What the subject needs beyond plain ECMAScript, sorted. */
export function platformOf(files: readonly IndexedFile[]): string[] {
  const used = new Set<string>();
  for (const { file, routines, globals } of files) {
    const guarded = new Set(globals.filter((node) => isTypeof(parentOf(node) ?? node)).map(({ name }) => name));
    const isStrict = file.format === 'module' || file.code.includes('use strict');
    for (const node of globals) {
      const isProbe = guarded.has(node.name) && (PROBED.has(node.name) || !(node.name in globalThis));
      const isFallback = PROBED.has(node.name) && guarded.has('define') && !ownerOf(node).outer?.outer;
      if (!isProbe && !isFallback) used.add(node.name);
      const parent = parentOf(node);
      const isAssigned = parent !== undefined && ASSIGNS.test(parent.type) && 'left' in parent && parent.left === node;
      if (isStrict && isAssigned && !PLAIN.has(node.name)) used.add(`undeclared:${node.name}`);
      const reached = GLOBAL_OBJECTS.has(node.name) && parent?.type === 'MemberExpression' ? keyOf(parent) : undefined;
      if (reached !== undefined && reached in globalThis) used.add(reached);
    }
    for (const { nodes } of routines) {
      for (const node of nodes) {
        if (isAsync(node)) used.add('async');
        const specifier = specifierOf(node);
        if (specifier === undefined || file.imports.has(specifier) || /^[./#]/.test(specifier)) continue;
        used.add(moduleNameOf(specifier));
      }
    }
  }
  return [...used].filter((name) => !PLAIN.has(name)).sort();
}

function isAsync(node: AnyNode): boolean {
  if (node.type === 'AwaitExpression' || node.type === 'ImportExpression') return true;
  return (isFunction(node) && node.async) || (node.type === 'ForOfStatement' && node.await);
}

function moduleNameOf(specifier: string): string {
  if (isBuiltin(specifier)) return specifier.replace(/^(node:)?/, 'node:');
  return `dependency:${specifier.split('/', specifier.startsWith('@') ? 2 : 1).join('/')}`;
}
