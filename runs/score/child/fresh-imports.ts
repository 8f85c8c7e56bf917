// Module hooks: the query of a test file passes down to the package's own modules, so each mutant gets new ones.
import type { InitializeHook, ResolveHook } from 'node:module';

let root = '';

export const initialize: InitializeHook<string> = (url) => {
  root = `${url}/`;
};

export const resolve: ResolveHook = async (specifier, context, next) => {
  const resolved = await next(specifier, context);
  const [query] = /\?mutant=-?\d+$/.exec(context.parentURL ?? '') ?? [];
  const isOwn = resolved.url.startsWith(root) && !/(^|\/)node_modules\/|\?/.test(resolved.url.slice(root.length));
  return query && isOwn ? { ...resolved, url: resolved.url + query } : resolved;
};
