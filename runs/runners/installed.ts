import path from 'node:path';
import { ancestors, isFile, manifestFields } from '../../sandbox/paths.js';
import { InputError } from '../input-error.js';
import { recordOf, stringsOf } from '../package-json.js';

export function installedFolder(name: string, home: string): string | undefined {
  return ancestors(home)
    .map((folder) => path.join(folder, 'node_modules', name))
    .find((folder) => isFile(path.join(folder, 'package.json')));
}

/** Infinity for a package that is not installed, as the user will get the newest. */
export function majorOf(name: string, home: string): number {
  const folder = installedFolder(name, home);
  return folder ? Number.parseInt(String(manifestFields(folder).version), 10) : Number.POSITIVE_INFINITY;
}

/** The script that starts a package's `command`, as installed for the project in `home`. */
export function binaryOf(name: string, home: string, command = path.basename(name)): string {
  const folder = installedFolder(name, home);
  const bin = folder && manifestFields(folder).bin;
  const [script] = stringsOf(typeof bin === 'string' ? bin : recordOf(bin)[command]);
  if (folder && script) return path.join(folder, script);
  throw notInstalled(name, home);
}

export function notInstalled(name: string, home: string): InputError {
  return new InputError(
    `The suite needs ${name}, which is not installed for ${home}.`,
    `Install it with \`npm install --save-dev ${name}\`, or name the suite's runner with --framework.`,
  );
}
