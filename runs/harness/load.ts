import { createRequire } from 'node:module';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { compileFunction, runInThisContext } from 'node:vm';
import { messageOf } from '../../engine/search/obstacles.js';
import { ask } from '../../sandbox/child/channel.js';
import type { ImportHooks } from '../../sandbox/modules/link/host.js';
import type { Loaded } from '../../sandbox/modules/linker.js';
import { pinLocale } from './pin-locale.js';
import type { HarnessInput } from './protocol.js';
import { softenWall } from './soften-wall.js';

export type World = typeof import('../../sandbox/isolation/world.js') &
  Partial<typeof import('../../sandbox/isolation/doubles.js')>;

export interface Modules {
  /** The tests' `require`. It also gives ES modules. */
  readonly require: (specifier: string) => unknown;
  /** Makes `require` give a new copy of the subject, until the returned function is called. */
  reset(): () => void;
  /** Evaluates an ES module as a script. */
  loadScript(file: string): Promise<void>;
}

/** Loads the subject before any test runs, as the imports of a test file do. */
export async function loadSubject(input: HarnessInput, world: World): Promise<Modules> {
  const { page } = input;
  pinLocale(process.env.LANG!);
  await softenWall();
  if (page) compileFunction(page.text, ['require'])(createRequire(page.file));
  const imported = { ...input, entries: input.entries.filter(({ command }) => !command) };
  return input.linked ? loadLinked(imported, world) : loadNatively(imported, world);
}

let copies = 0;

/** A new copy of an ES module that Node loads itself. */
export function importFresh(file: string): Promise<unknown> {
  return import(`${pathToFileURL(file).href}?copy=${++copies}`);
}

async function loadNatively({ root, entries, setup, file }: HarnessInput, world: World): Promise<Modules> {
  const require = createRequire(file);
  const importFile = (module: string) => import(pathToFileURL(path.resolve(root, module)).href);
  const namespaces = new Map<string, unknown>();
  const failed = new Map<string, unknown>();
  for (const module of setup) await world.load(() => importFile(module));
  for (const { module, format } of entries) {
    const place = path.resolve(root, module);
    try {
      if (format === 'commonjs') world.load(() => void require(place));
      else namespaces.set(place, (await world.load(async () => [await importFile(module)]))[0]);
    } catch (error) {
      failed.set(place, error);
    }
  }
  const give = (specifier: string): unknown => {
    if (failed.has(specifier))
      throw new Error(`${path.relative(root, specifier)} did not load: ${messageOf(failed.get(specifier))}`);
    return namespaces.get(specifier) ?? require(specifier);
  };
  return {
    require: Object.assign(give, require),
    reset: () => () => {},
    loadScript: () => Promise.reject(new Error('No script is an ES module')),
  };
}

async function loadLinked({ root, entries, setup, file }: HarnessInput, world: World): Promise<Modules> {
  const { createLinker } = await import('../../sandbox/modules/linker.js');
  const require = createRequire(file);
  const { _tickCallback: drain } = process as unknown as { _tickCallback(): void };
  const linker = createLinker({
    ask: (request) => ask<string>('module', request),
    evaluate: (code, filename) => runInThisContext(code, { filename }),
    builtin: (name) => require(`node:${name}`),
    settle: () => drain(),
    runtime: {},
    imports: importHooksOf(world),
    locals: [],
    guard: (load) => void load(),
  });
  const byPath = new Map(entries.map((entry) => [path.resolve(root, entry.module), entry]));
  const loaded = await world.load(() => linker.loadInTime(entries, setup));
  let current = loaded;
  return {
    require(specifier) {
      const entry = byPath.get(specifier);
      if (!entry) return require(specifier);
      const failure = current.failures.find(({ module }) => module === entry.module);
      if (failure) throw new Error(`${entry.module} did not load: ${failure.message}`);
      return current.exports.get(entry.module);
    },
    loadScript: scriptLoader(root, loaded),
    reset() {
      current = linker.load(entries, setup);
      return () => {
        current = loaded;
      };
    },
  };
}

/** The support file has this part only if the tests replace something in a module. */
function importHooksOf({ imported, replacementOf }: World): ImportHooks | undefined {
  return (
    imported && {
      isAbsent: (specifier) => replacementOf?.(specifier)?.absent === true,
      reader(specifier, _, name, read) {
        let view: unknown;
        return replacementOf?.(specifier) ? () => (view ??= imported(specifier, name, read)) : read;
      },
    }
  );
}

/** Node can evaluate an ES module again only through hooks, which need a thread that this process may not start. */
function scriptLoader(root: string, loaded: Loaded): Modules['loadScript'] {
  let forget: (() => void) | undefined;
  return (file) => {
    forget?.();
    const script = loaded.startScript(path.relative(root, file));
    ({ forget } = script);
    return script.loaded;
  };
}
