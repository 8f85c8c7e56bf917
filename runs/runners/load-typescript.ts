// For `node --import`: loads TypeScript with jiti. Its own hook gives a file a `module` without `require`.
import { type InitializeHook, type LoadHook, register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  await import(import.meta.resolve('jiti/register'));
  register(import.meta.url, { data: import.meta.resolve('jiti') });
}

let jitiUrl = '';

export const initialize: InitializeHook<string> = (url) => {
  jitiUrl = url;
};

export const load: LoadHook = (url, context, next) => {
  if (!/^file:.*\.[cm]?ts$/.test(url)) return next(url, context);
  const [jiti, file] = [jitiUrl, url].map((text) => JSON.stringify(text));
  // A written test would take the writes of jiti's cache for the subject's, and fail.
  const source = `import { createJiti } from ${jiti};
    export default await createJiti(${file}, { fsCache: false }).import(${file});`;
  return { format: 'module', source, shortCircuit: true };
};
