// The probes run contained, in the project's folder. Each loads the installed runner and prints what it says as JSON.
import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';

/** The runner's folder, and the arguments that the test script gives it. */
export const [installed = '', ...args] = process.argv.slice(2);

/** One of the runner's own modules, by a path without its extension. */
export function load(name: string) {
  const files = ['.js', '.cjs'].map((extension) => path.join(installed, name + extension));
  return import(pathToFileURL(files.find(existsSync) ?? files[0]!).href);
}

/** A config may have left work running, so this ends the process. */
export function answer(data: unknown): void {
  process.stdout.write(`\n${JSON.stringify(data)}\n`, () => process.exit(0));
}
