import { HTTP_METHODS } from '../../engine/model/request.js';
import type { Route } from '../../engine/model/web.js';

/** The routes for what a framework has stored: one path or several, and methods in any case. `all` stands for the usual two. */
export function routesFor(prefix: string, paths: unknown, methods: readonly string[], site: number): Route[] {
  const named = methods.flatMap((method) => (/^_?all$/i.test(method) ? ['GET', 'POST'] : method.toUpperCase()));
  const [path] = [paths].flat();
  if (typeof path !== 'string') return [];
  return HTTP_METHODS.filter((method) => named.includes(method)).map((method) => ({
    method,
    path: plainPath(`/${prefix}/${path}`),
    site,
  }));
}

/** Without the patterns of parameters and the marks of optional parts, and with one way to write a wildcard. */
function plainPath(path: string): string {
  return path
    .replace(/(:\w+)\([^)]*\)+/g, '$1')
    .replace(/\(\.\*\)|:\w+[*+]|\*\w*/g, '*')
    .replace(/[?{}]/g, '')
    .replace(/\/+/g, '/')
    .replace(/(.)\/$/, '$1');
}
