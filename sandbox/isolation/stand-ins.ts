// A file that git ignores may hold secrets, and a fresh clone lacks it. So the tests see STAND_INS in its place.
import fs from 'node:fs';
import nodeModule from 'node:module';
import path from 'node:path';
import url from 'node:url';

interface StandIn {
  readonly format: string;
  readonly text: string;
  readonly names?: readonly string[];
  readonly specifiers?: readonly string[];
}
type Mock = (name: string, factory: () => unknown, options?: { virtual: boolean }) => void;

/** These come before this text in the support file. */
declare const STAND_INS: Readonly<Record<string, StandIn>>;
declare const TEMPORARY: string;
declare const world: object;
declare const current: { getStore(): { standIns?: Map<string, StandIn> } | undefined };
declare const intercept: typeof import('./intercept.js').intercept;
declare const pathOf: typeof import('./refusals.js').pathOf;
declare const jest: { doMock: Mock; unstable_mockModule?: Mock } | undefined;

const STAND_IN_OWNER = Symbol.for('fossick.stand-ins');
const standIns = new Map(
  Object.entries(STAND_INS).map(([name, standIn]) => [path.resolve(path.dirname(__filename), name), standIn]),
);
const modules = [...standIns].filter(([file]) => /\.([cm]?[jt]sx?|json)$/.test(file));

/** The paths and aliases by which a module can be imported. */
function spellingsOf(file: string, { specifiers = [] }: StandIn): string[] {
  const bare = file.replace(/\.\w+$/, '');
  const paths = [file, bare, bare.replace(/[\\/]index$/, ''), file.replace(/ts$/, 'js')];
  return [...new Set([...paths, ...specifiers.filter((specifier) => !specifier.startsWith('.'))])];
}

function exportsOf({ format, text }: StandIn): unknown {
  if (format === 'absent') throw Object.assign(new Error('Cannot find module'), { code: 'MODULE_NOT_FOUND' });
  if (format === 'json') return JSON.parse(text);
  const exported = new Function(`return ${text}`)();
  return format === 'module' ? Object.defineProperty(exported, '__esModule', { value: true }) : exported;
}

function namespaceOf(standIn: StandIn): object {
  const exported = exportsOf(standIn);
  return standIn.format === 'module' ? Object(exported) : { ...Object(exported), default: exported };
}

/** Makes the call on a temporary copy, which is removed when the call is done. */
function onCopy({ format, text }: StandIn, rest: unknown[], call: (args: unknown[]) => unknown): unknown {
  const folder = fs.mkdtempSync(path.join(TEMPORARY, 'stand-in-'));
  const copy = format === 'folder' ? folder : path.join(folder, 'file');
  if (copy !== folder && format !== 'absent') fs.writeFileSync(copy, text);
  const remove = () => fs.rmSync(folder, { recursive: true, force: true });
  const callback = rest.at(-1);
  if (typeof callback === 'function') {
    const done = (...results: unknown[]) => {
      remove();
      callback(...results);
    };
    return call([copy, ...rest.slice(0, -1), done]);
  }
  let result: { finally?(done: () => void): unknown; once?(event: string, done: () => void): unknown } = {};
  try {
    const returned = call([copy, ...rest]);
    result = Object(returned);
    return result.finally?.(remove) ?? result.once?.('close', remove) ?? returned;
  } finally {
    if (!result.finally && !result.once) remove();
  }
}

// Jest loads this file again for each test file, so the functions below look for the stand-ins in the running world.
Object.assign(world, { standIns });
for (const files of [fs, fs.promises]) {
  const readers = /^(access|copyFile|cp|createReadStream|exists|l?stat|open|readdir|readFile)(Sync)?$/;
  intercept(STAND_IN_OWNER, files, readers, () => ([place, ...rest], call) => {
    const standIn = current.getStore()?.standIns?.get(pathOf(place) ?? '');
    return standIn ? onCopy(standIn, rest, call) : call();
  });
  intercept(Symbol.for('fossick.listings'), files, /^readdir(Sync)?$/, (name) => ([place, ...rest], call) => {
    const hidden = current.getStore()?.standIns;
    if (!hidden) return call();
    const isListed = (entry: unknown) => !hidden.has(path.join(pathOf(place) ?? '', `${Object(entry).name ?? entry}`));
    const listed = (entries: unknown) => (entries as unknown[] | undefined)?.filter(isListed);
    if (files !== fs) return (call() as Promise<unknown>).then(listed);
    if (name !== 'readdir') return listed(call());
    const callback = rest.pop() as (error: unknown, entries: unknown) => void;
    return call([place, ...rest, (error: unknown, entries: unknown) => callback(error, listed(entries))]);
  });
}
nodeModule.syncBuiltinESMExports();

if (typeof jest !== 'undefined') {
  for (const [file, standIn] of modules) {
    for (const name of spellingsOf(file, standIn)) {
      try {
        jest.doMock(name, () => exportsOf(standIn), { virtual: true });
        jest.unstable_mockModule?.(name, () => namespaceOf(standIn), { virtual: true });
      } catch {
        // Jest refuses an alias that leads to no file.
      }
    }
  }
} else if (modules.length > 0) {
  const spellings = modules.flatMap(([file, standIn]) =>
    spellingsOf(file, standIn).map((name) => [name, file] as const),
  );
  const files = new Map(spellings);
  const loaded = new Map<string, unknown>();
  intercept(Symbol(__filename), nodeModule, /^_load$/, () => ([request, parent], call) => {
    const name = String(request);
    const from = path.dirname(Object(parent).filename ?? '');
    const file = current.getStore() === world && files.get(name.startsWith('.') ? path.resolve(from, name) : name);
    if (!file) return call();
    if (!loaded.has(file)) loaded.set(file, exportsOf(standIns.get(file)!));
    return loaded.get(file);
  });

  const vi: { doMock: Mock } | undefined = Reflect.get(globalThis, '__vitest_index__')?.vi;
  if (vi) {
    for (const [file, standIn] of modules) {
      // Vitest knows a file that is absent only by the specifier, as it is written.
      const written = fs.existsSync(file) ? [] : (standIn.specifiers ?? []);
      for (const name of [file, ...written]) vi.doMock(name, () => namespaceOf(standIn));
      // `doMock` resolves an alias, while an import of it stays as it is if it leads to no file.
      for (const alias of written.filter((name) => !name.startsWith('.')))
        Reflect.get(globalThis, '__vitest_mocker__')
          ?.getMockerRegistry?.()
          .register?.('manual', alias, alias, alias, () => namespaceOf(standIn));
    }
  } else if (!('permission' in process)) {
    const sources = spellings.map(([name, file]) => {
      const standIn = standIns.get(file)!;
      const isAbsent = standIn.format === 'absent';
      const names = Object.keys(isAbsent ? {} : namespaceOf(standIn)).map((key, index) => {
        const value = key === 'default' && standIn.format !== 'module' ? 'all' : `all[${JSON.stringify(key)}]`;
        return `const _${index} = ${value}; export { _${index} as ${JSON.stringify(key)} };`;
      });
      const code = isAbsent
        ? "throw Object.assign(new Error('Cannot find module'), { code: 'ERR_MODULE_NOT_FOUND' });"
        : `const all = ${standIn.text}; ${names.join(' ')}`;
      return [
        path.isAbsolute(name) ? url.pathToFileURL(name).href : name,
        `data:text/javascript,${encodeURIComponent(code)}`,
      ];
    });
    // Under mocha other tests share the process, and only modules with an address of their own belong to these.
    const hook = `const sources = new Map(${JSON.stringify(sources)});
    export function resolve(specifier, context, next) {
      const parent = context.parentURL ?? '';
      const isOurs = parent.startsWith('file:') && (${!('describe' in globalThis || 'suite' in globalThis)} || /[?&]isolated/.test(parent));
      const found = isOurs && sources.get(specifier.startsWith('.') ? new URL(specifier, parent).href : specifier);
      if (!found) return next(specifier, context);
      return { url: found, shortCircuit: true, importAttributes: {} };
    }`;
    nodeModule.register(`data:text/javascript,${encodeURIComponent(hook)}`);
  }
}
