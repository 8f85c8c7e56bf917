import fs from 'node:fs';
import path from 'node:path';
import { intercept } from '../isolation/intercept.js';
import { pathOf } from '../isolation/refusals.js';

const PRIVATE = /^(\.env(rc|\..+)?|.+\.env|\.dev\.vars|\.npmrc|\.netrc)$/;
const SHAREABLE = /(^|\.)(example|sample|template|dist|test)(\.env)?$|\.[cm]?[jt]s$/;
const READS = /^(readFile|open|exists|access|l?stat|createReadStream)(Sync)?$/;

/** Whether people keep secret settings in a file of this name. Examples, and the files that are meant for tests, hold none. */
export function isEnvFile(file: string): boolean {
  const name = path.basename(file);
  return PRIVATE.test(name) && !SHAREABLE.test(name);
}

/** Makes such files look absent where `isOurs` denies them, since a linked package can find the real ones. */
export function hideEnvFiles(isOurs: (file: string) => boolean): void {
  const { existsSync, realpathSync } = fs;
  const owner = Symbol('private files');
  const hiding = (holder: object, names: RegExp) =>
    intercept(owner, holder, names, () => ([place, ...rest], call) => {
      const file = pathOf(place);
      const isHidden = file && isEnvFile(file) && existsSync(file) && !isOurs(realpathSync(file));
      return isHidden ? call([`${file} (hidden from tests)`, ...rest]) : call();
    });
  hiding(fs, READS);
  hiding(fs.promises, READS);
  hiding(process, /^loadEnvFile$/);
}
