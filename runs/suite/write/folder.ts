import { accessSync, constants, existsSync, mkdirSync, rmSync } from 'node:fs';
import path from 'node:path';
import { ancestors, isFolder } from '../../../sandbox/paths.js';
import { InputError } from '../../input-error.js';
import { replaceFile } from '../../stored/files.js';

/** Refuses a folder that tests cannot be written to, before any work is done. It creates nothing. */
export function assertWritable(folder: string): void {
  const nearest = ancestors(path.resolve(folder)).find(existsSync) ?? folder;
  if (!isFolder(nearest)) throw unwritable(folder, `${nearest} is not a folder`);
  try {
    accessSync(nearest, constants.W_OK | constants.X_OK);
  } catch (error) {
    throw unwritable(folder, (error as Error).message.split(',')[0]!);
  }
}

/** Writes the files in turn, each whole or not at all, and then removes those without text. */
export function commitFiles(folder: string, files: ReadonlyMap<string, string | undefined>): void {
  try {
    mkdirSync(folder, { recursive: true });
    for (const [name, text] of files) if (text !== undefined) replaceFile(path.join(folder, name), text);
    for (const [name, text] of files) if (text === undefined) rmSync(path.join(folder, name), { force: true });
  } catch (error) {
    throw unwritable(folder, (error as Error).message.split(',')[0]!);
  }
}

function unwritable(folder: string, reason: string): InputError {
  return new InputError(`Tests cannot be written to ${folder} (${reason}).`, 'Choose another folder with --out.');
}
