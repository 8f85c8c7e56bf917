import path from 'node:path';
import { isFile, readText } from '../sandbox/paths.js';
import { InputError } from './input-error.js';

/** A package.json. Published ones hold all sorts, so each field is checked where it is used. */
export type Manifest = Readonly<Record<string, unknown>>;

export const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof RegExp);

export const recordOf = (value: unknown): Record<string, unknown> => (isRecord(value) ? value : {});

/** The strings of a field that holds one or a list. */
export const stringsOf = (value: unknown): string[] => [value].flat().filter((item) => typeof item === 'string');

export const scriptOf = (manifest: Manifest, name: string): string =>
  stringsOf(recordOf(manifest.scripts)[name]).join(' ');

export const dependsOn = (manifest: Manifest, name: string): boolean =>
  [manifest.dependencies, manifest.devDependencies].some((field) => Object.hasOwn(recordOf(field), name));

/** Empty for a folder that has none. */
export function readManifest(folder: string): Manifest {
  const file = path.join(folder, 'package.json');
  if (!isFile(file)) return {};
  let manifest: unknown;
  try {
    manifest = JSON.parse(readText(file));
  } catch (error) {
    throw new InputError(
      `Cannot read ${file}: ${(error as Error).message}`,
      'Correct it: Node needs plain JSON in UTF-8 there, with no comments or trailing commas.',
    );
  }
  if (isRecord(manifest)) return manifest;
  throw new InputError(`${file} does not hold a JSON object.`, 'Correct it, or make a new one with `npm init`.');
}

/** The absolute paths of the scripts under `bin`. */
export function commandsOf(root: string, { bin }: Manifest): string[] {
  return [...stringsOf(bin), ...stringsOf(Object.values(recordOf(bin)))].map((file) => path.join(root, file));
}
