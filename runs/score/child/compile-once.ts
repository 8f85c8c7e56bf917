import { createRequire } from 'node:module';
import path from 'node:path';
import { compileFunction } from 'node:vm';
import { readText } from '../../../sandbox/paths.js';

const PARAMETERS = ['exports', 'require', 'module', '__filename', '__dirname'];

/** Has `require` keep the compiled code of each module, since compiling is most of the cost of loading it again. */
export function compileOnce(): void {
  const { extensions } = createRequire(import.meta.url);
  const loadAsUsual = extensions['.js'];
  const loaders = new Map<string, typeof loadAsUsual>();

  function loaderOf(file: string): typeof loadAsUsual {
    const code = readText(file).replace(/^#!/, '//');
    // Only code that Node compiles can use `import()`.
    if (/\bimport\s*\(/.test(code)) return loadAsUsual;
    try {
      const run = compileFunction(code, PARAMETERS, { filename: file });
      const require = createRequire(file);
      return (module) => run.call(module.exports, module.exports, require, module, file, path.dirname(file));
    } catch {
      // It may be an ES module, which later versions of Node can require.
      return loadAsUsual;
    }
  }

  extensions['.js'] = (module, file) => {
    if (!loaders.has(file)) loaders.set(file, loaderOf(file));
    return loaders.get(file)!(module, file);
  };
}
