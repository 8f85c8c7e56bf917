import { HTTP_METHODS } from '../model/request.js';
import type { Route, Service } from '../model/web.js';
import type { RuntimeType } from './method.js';
import type { MethodPool } from './method-pool.js';
import { requestSignature } from './request-signature.js';
import { fixedSignature } from './signature.js';

/** The same for every app that a function makes, unless its routes depend on what it is given. */
export function fingerprintOf({ framework, routes }: Service): string {
  return `${framework} ${routes.map(({ method, path, site }) => `${method} ${path} ${site}`).join()}`;
}

/** Makes each route an operation on `type`. A router only gets one that mounts it, which gives an app. */
export function addRoutes(pool: MethodPool, type: RuntimeType, { framework, routes }: Service, file?: string): void {
  const base = { name: '', receiver: type };
  if (framework === 'router') {
    const operation = { kind: 'mount', id: `${type.name} (mounted)`, owner: type.name } as const;
    pool.add({ ...base, operation, file, signature: fixedSignature(pool.context), aid: true, pure: true });
    return;
  }
  // These reach what no route is declared for: a server's own dispatch, middleware, and the answer to an unknown path.
  const others = (routes.length > 0 ? ['GET' as const] : HTTP_METHODS).map((method) => ({
    method,
    path: '/*',
    site: -1,
  }));
  const added = new Set<string>();
  const add = ({ method, path, site }: Route, isDeclared: boolean) => {
    const name = `${method} ${path}`;
    if (added.has(name)) return;
    added.add(name);
    const id = pool.get(name) ? `${name} of ${type.name}` : name;
    pool.add({
      ...base,
      operation: { kind: 'route', framework, method, path, id, owner: type.name },
      file: pool.knowledge.targets[site]?.file ?? file,
      signature: requestSignature(pool.context, { method, path }),
      pure: method === 'GET',
      ...(!isDeclared && routes.length > 0 && { aid: true, oddness: 1 }),
    });
  };
  for (const route of routes) add(route, true);
  for (const route of others) add(route, false);
}
