import { printString } from '../../code/literals.js';
import { type FileScope, UNGUARDED, WORLD } from './file-scope.js';
import { printBindings, printImport, WHOLE } from './imports.js';

/** The support file's exports for requests, scripts and output, as TypeScript sees them. A parsed body can be anything. */
export const DRIVER_TYPES = [
  'output(): { stdout: string; stderr: string; exitCode?: number }',
  'request(app: unknown, line: string, options?: object): Promise<{ status: number; headers: Record<string, unknown>; text: string; body: ReturnType<typeof JSON.parse> }>',
  'runScript(script: string, args: string[], options?: object): Promise<{ stdout: string; stderr: string; exitCode: number }>',
  'server(): Promise<(request: unknown, response: unknown) => void>',
];

const typeOfSupport = ({ usesWorld }: FileScope): string =>
  `{ ${['load<T>(importing: () => T): T', 'guard<T>(it: T): T', 'answer<T>(from: string, member: string, double: T): T', ...(usesWorld ? DRIVER_TYPES : [])].join('; ')} }`;

/** For a file that is only type-checked, and does not import the support file. */
export function printSupportType(file: FileScope): string[] {
  return file.usesWorld && file.style.typescript ? [`declare const ${WORLD}: ${typeOfSupport(file)};`] : [];
}

/** The statement that imports the support file. */
export function printSupportImport(file: FileScope): string[] {
  const { isolation, format, typescript, dialect } = file.style;
  const names = new Map([[WHOLE, WORLD]]);
  if (!dialect.require || !typescript) return printImport(isolation!.support, names, format);
  // The import makes this file a module, whatever else it imports.
  const from = printString(isolation!.support);
  return [
    `import ${from};`,
    ...printBindings(names, `${dialect.require(file.open())}<${typeOfSupport(file)}>(${from})`),
  ];
}

/** The statements that load a module inside the world, and bind `names`. */
export function printLoad(file: FileScope, specifier: string, names: ReadonlyMap<string, string>): string[] {
  const { style, dialect } = file;
  const { loader } = style.isolation!;
  const from = printString(specifier);
  if (loader === 'import') {
    const parent = dialect.sharesProcess ? ', import.meta.url' : '';
    return printBindings(names, `await ${WORLD}.load(() => import(${from})${parent})`);
  }
  const give = loader === 'own' ? dialect.require!(file.open()) : loader;
  const type = style.typescript && names.size > 0 ? `<typeof import(${from})>` : '';
  return printBindings(names, `${WORLD}.load${type}(() => ${give}(${from}))`);
}

/** What comes before the subject loads: each test is guarded, and what set-up files have loaded is forgotten. */
export function printGuard(file: FileScope): string[] {
  const { style, dialect } = file;
  const guard =
    dialect.guard?.(file.open(), `${WORLD}.guard`) ??
    `const it = ${WORLD}.guard(${style.globals ? 'globalThis.it' : UNGUARDED});`;
  // The support file can reach a runner that requires modules, and does this itself.
  const reset = dialect.require ? undefined : dialect.resetModules?.(file.open());
  return reset ? [guard, reset] : [guard];
}
