import { DOUBLE_HELPERS } from '../../dialects/doubles.js';
import type { Helper, HelperRecipe } from '../../dialects/helper.js';
import { EFFECTS } from '../../effects/effects.js';
import { TOLERANCE } from '../../model/test-case.js';
import { REQUEST_HELPERS } from './request-helpers.js';

const ERROR_TYPE = '« as Error & Record<string, unknown>»';

/** The functions that a file defines at its top when a test needs them. */
export const HELPERS: Readonly<Record<string, HelperRecipe>> = {
  ...Object.fromEntries(Object.values(EFFECTS).flatMap(({ helpers }) => Object.entries(helpers))),
  ...DOUBLE_HELPERS,
  ...REQUEST_HELPERS,
  advanceClock: (scope, dialect) => ({
    comment: 'Moves the fake clock by each delay in turn, and lets pending callbacks run in between.',
    async: true,
    parameters: '...delays«: number[]»',
    body: [
      `await ${scope.helper('letRun')};`,
      `for (const delay of delays) { ${dialect.tick(scope, 'delay')} await ${scope.helper('letRun')}; }`,
    ],
  }),
  afterDelays: (scope) => ({
    comment: 'Waits for a promise while the fake clock moves by each delay.',
    async: true,
    generics: '<T>',
    parameters: 'promise«: T», ...delays«: number[]»',
    body: [`await Promise.allSettled([promise, ${scope.helper('advanceClock', '...delays')}]);`, 'return promise;'],
  }),
  assertClose: (scope, dialect) => ({
    comment: 'The last digits of Math functions differ between engines.',
    parameters: 'actual«: unknown», expected«: number»',
    body: [
      `const tolerance = ${TOLERANCE} * Math.max(1, Math.abs(expected));`,
      "const isClose = typeof actual === 'number' && Math.abs(actual - expected) <= tolerance;",
      dialect.ok(scope, 'isClose', `\`\${actual} is not close to \${expected}\``),
    ],
  }),
  callsOf: () => ({
    comment: 'The arguments of each call of a mock function.',
    parameters: '{ mock }«: { mock: { calls: { arguments: unknown }[] } }»',
    body: ['return mock.calls.map((call) => call.arguments);'],
  }),
  cleanUp: (scope, dialect) => ({
    state: [
      'const cleanUps«: (() => unknown)[]» = [];',
      `${dialect.afterEach?.(scope)}(async () => { for (const action of cleanUps.splice(0)) await action(); });`,
    ],
    comment: 'Runs an action when the current test has ended.',
    parameters: 'action«: () => unknown»',
    body: ['cleanUps.push(action);'],
  }),
  collectAsync: () => ({
    comment: 'Gathers what an async iterable yields.',
    async: true,
    generics: '<T>',
    parameters: 'iterable«: AsyncIterable<T>»',
    body: ['const items«: T[]» = [];', 'for await (const item of iterable) items.push(item);', 'return items;'],
  }),
  errorLike: (scope, dialect) => ({
    comment: 'Checks the class and some properties of an error.',
    parameters: 'type«: abstract new (...args: never[]) => unknown», properties«: object»',
    body: [
      'return (error«: unknown») => {',
      `for (const [key, value] of Object.entries(properties)) { ${dialect.same(scope, 'Object(error)[key]', 'value')} }`,
      'return error instanceof type;',
      '};',
    ],
  }),
  finishFileWork: (scope) => ({
    state: ['const fileJobs = new Set«<number>»();'],
    comment: 'Waits until no file operation is under way.',
    async: true,
    body: [
      'const isBusy = () => fileJobs.size > 0 || /FSReq|CloseReq/.test(process.getActiveResourcesInfo().join());',
      `do await ${scope.helper('letRun')}; while (isBusy());`,
    ],
  }),
  fromCallback: () => ({
    comment: 'Settles with what a Node-style callback is given.',
    generics: '<T>',
    parameters: 'start«: (done: (error?: unknown, value?: T) => void) => unknown»',
    body: [
      'return new Promise«<T | undefined>»((resolve, reject) => { start((error, value) => (error ? reject(error) : resolve(value))); });',
    ],
  }),
  letRun: (scope, { lacksImmediates }) => ({
    comment: 'Lets pending callbacks run.',
    body: [
      `return new Promise((resolve) => ${lacksImmediates ? `${scope.imported('node:timers')}.` : ''}setImmediate(resolve));`,
    ],
  }),
  loadFresh: (scope, _dialect, { installed, format, runsAsCommonJs }) => ({
    comment: 'Loads a private copy of the modules, for a test that changes their state.',
    generics: '<T>',
    parameters: 'load«: () => T»',
    body: [
      'const shared = { ...require.cache };',
      installed
        ? "const isOwn = (file«: string») => !file.endsWith('.node');"
        : `const isOwn = (file«: string») => !/node_modules|\\.node$/.test(${scope.imported('node:path')}.relative(${format === 'commonjs' || runsAsCommonJs ? '__dirname' : "require.resolve.paths('.')[0]"}, file));`,
      'const forget = () => { for (const file of Object.keys(require.cache).filter(isOwn)) delete require.cache[file]; };',
      'forget();',
      'const copy = load();',
      'forget();',
      'Object.assign(require.cache, shared);',
      'return copy;',
    ],
  }),
  importFresh: (scope) => ({
    comment: 'Imports a private copy of a module, for a test that changes its state.',
    parameters: 'specifier«: string»',
    body: [
      `return import(\`\${import.meta.resolve(specifier)}?copy=\${${scope.imported('node:crypto', 'randomUUID')}()}\`);`,
    ],
  }),
  importAllFresh: (scope) => ({
    comment: 'Imports a private copy of a module and of the files that it imports, but for packages.',
    parameters: 'specifier«: string»',
    body: [
      'const hook = `export async function resolve(specifier, context, next) {',
      '    const found = await next(specifier, context);',
      '    const copy = /[?&](copy=[^&]+)/.exec(context.parentURL)?.[1];',
      "    const isOwn = found.url.startsWith('file:') && !/node_modules|copy=/.test(found.url);",
      "    return copy && isOwn ? { ...found, url: found.url + (found.url.includes('?') ? '&' : '?') + copy } : found;",
      '  }`;',
      `if (!hasCopyHook) ${scope.imported('node:module', 'register')}(\`data:text/javascript,\${encodeURIComponent(hook)}\`);`,
      'hasCopyHook = true;',
      `return ${scope.helper('importFresh', 'specifier')};`,
    ],
    state: ['let hasCopyHook = false;'],
  }),
  recording: () => ({
    comment: 'Wraps a function so that it keeps the arguments of its calls.',
    generics: '<F extends (...args: never[]) => unknown>',
    parameters: 'fn«: F»',
    body: [
      'const calls«: unknown[][]» = [];',
      'const apply = (target«: F», self«: unknown», args«: unknown[]») => { calls.push(args); return Reflect.apply(target, self, args); };',
      "return Object.defineProperty(new Proxy(fn, { apply }), 'calls', { value: calls })« as F & { calls: unknown[][] }»;",
    ],
  }),
  regExp: () => ({
    comment: 'For patterns that linters or older parsers refuse as literals.',
    parameters: 'source«: string», flags«: string»',
    body: ['return new RegExp(source, flags);'],
  }),
  rejectionOf: () => ({
    comment: 'Gives what a promise rejects with.',
    async: true,
    parameters: 'promise«: unknown»',
    body: [
      `try { await promise; } catch (error) { return error${ERROR_TYPE}; }`,
      "throw new Error('Expected a rejection');",
    ],
  }),
  restoreAfterTest: (scope, dialect) => ({
    comment: 'Puts a setting back when the test has ended.',
    generics: '<T>',
    parameters: 'holder«: T», key«: keyof T»',
    body: ['const before = holder[key];', dialect.cleanUp(scope, '() => { holder[key] = before; }')],
  }),
  temporaryFiles: (scope, dialect) => {
    const [fs, os, path] = ['fs', 'os', 'path'].map((name) => scope.imported(`node:${name}`));
    return {
      comment: 'Gives paths in a folder that lasts for one test. A file is written if it has content.',
      body: [
        `const folder = ${fs}.mkdtempSync(${path}.join(${os}.tmpdir(), 'test-'));`,
        '// Newer versions of Node read and write whole files in jobs that they do not list as active.',
        `const hook = ${scope.imported('node:async_hooks', 'createHook')}({`,
        'init: (id, _type, _cause, job) => /FileJob$/.test(Object(job.constructor).name) && fileJobs.add(id),',
        'after: (id) => fileJobs.delete(id),',
        '}).enable();',
        dialect.cleanUp(
          scope,
          `async () => { await ${scope.helper('finishFileWork')}; hook.disable(); ${fs}.rmSync(folder, { recursive: true, force: true }); }`,
        ),
        'return (name«: string», content«?: string») => {',
        `const file = ${path}.join(folder, name);`,
        `if (content !== undefined) { ${fs}.mkdirSync(${path}.dirname(file), { recursive: true }); ${fs}.writeFileSync(file, content); }`,
        'return file;',
        '};',
      ],
    };
  },
  thenable: () => ({
    comment: 'Linters refuse a `then` in an object literal.',
    generics: '<T>',
    parameters: 'value«: T»',
    body: ["const key = 'then';", 'return { [key]: value };'],
  }),
  thrownBy: () => ({
    comment: 'Gives what a function throws.',
    parameters: 'action«: () => unknown»',
    body: [
      `try { action(); } catch (error) { return error${ERROR_TYPE}; }`,
      "throw new Error('Expected an exception');",
    ],
  }),
};

/** The declaration of a helper. `context` is its first parameter, if it needs the running test. */
export function printHelper(name: string, helper: Helper, context: string | undefined, typescript: boolean): string {
  const parameters = [context, helper.parameters].filter(Boolean).join(', ');
  const code = [
    ...(helper.state ? [...helper.state, ''] : []),
    `/** ${helper.comment} */`,
    `${helper.async ? 'async ' : ''}function ${name}«${helper.generics ?? ''}»(${parameters}) {`,
    ...helper.body,
    '}',
  ].join('\n');
  return code.replace(/«(.*?)»/g, typescript ? '$1' : '');
}
