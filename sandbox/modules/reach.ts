import path from 'node:path';
import type { Resolution } from '../module-protocol.js';
import type { ModuleCache } from './module-cache.js';

const PURE_BUILTIN =
  /^(node:)?(assert|async_hooks|buffer|crypto|events|path|perf_hooks|punycode|querystring|stream|string_decoder|timers|url|util|zlib)(\/|$)/;
/** By the text, so a comment or a local name can count too. That costs only a guard which is not needed. */
const WAYS_OUT = [
  /\bprocess(\??\.(?!nextTick|versions?\b|platform|browser|hrtime)\w|\[)|(?<![=!])[=(,:?.]\s*process\s*[;,)}\n]/,
  /\b(fetch|WebSocket|XMLHttpRequest|EventSource|sendBeacon|createRequire)\b|\bimport\.meta\.env/,
  /(?<![\w$.]|function )(require|import)\(\s*[^'"\s)]/,
];
const REQUIRED = /\brequire\(\s*['"]([^'"]+)['"]/g;

/** Tells whether a module, or any that it imports, can read the environment, use files, connect or start a process. */
export function createReach(cache: ModuleCache, isLocal: (file: string) => boolean): (module: string) => boolean {
  const pure = new Set<string>();

  function importsOf(file: string): Resolution[] | 'way out' {
    // Only the support file can put a stand-in in its place.
    if (isLocal(file)) return 'way out';
    const { compiled, resolved, body } = cache.module(file);
    const source = compiled ?? body();
    if (source.format === 'json') return [];
    if (source.format === 'broken' || WAYS_OUT.some((pattern) => pattern.test(source.code))) return 'way out';
    if (compiled) return resolved.map(([, , resolution]) => resolution);
    return [...source.code.matchAll(REQUIRED)].map(([, specifier]) => cache.resolve(file, specifier!, 'require'));
  }

  return (module) => {
    const queue = new Set([path.resolve(cache.root, module)]);
    for (const file of queue) {
      const imports = pure.has(file) ? [] : importsOf(file);
      if (imports === 'way out') return true;
      for (const imported of imports) {
        if ('file' in imported) queue.add(imported.file);
        else if ('problem' in imported || !PURE_BUILTIN.test(imported.builtin)) return true;
      }
    }
    for (const file of queue) pure.add(file);
    return false;
  };
}
