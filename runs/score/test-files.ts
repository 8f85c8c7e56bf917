import { realpathSync } from 'node:fs';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { isScript } from '../../sandbox/compile/format.js';
import { isFile, isFolder, readText, relativePath } from '../../sandbox/paths.js';
import { InputError } from '../input-error.js';
import { SUPPORT_FILE } from '../suite/style.js';

const NAMED_AS_TEST = /[.\-_](test|spec)\.\w+$|(^|\/)(test-[^/]*|tests?\.\w+)$/;
const IN_TEST_FOLDER = /(^|\/)(tests?|__tests__|specs?)\//;
const SUPPORTING = /(^|\/)_*(fixtures?|helpers?|support|mocks|snapshots|setup)_*[/.]/;
const TESTS_SOMETHING = /\b(describe|it|test|suite)(\.\w+)?\s*\(|['"](node:)?(assert|test|tap|tape)(\/strict)?['"]/;

/** The test files that `places` name, each a file, a folder or a glob; with none, those found in `home`. Absolute. */
export async function findTestFiles(places: readonly string[], cwd: string, home: string): Promise<string[]> {
  const found = places.length > 0 ? places.map((place) => filesAt(place, cwd)) : [filesOfPackage(home)];
  return [...new Set((await Promise.all(found)).flat().map((file) => realpathSync.native(file)))].sort();
}

async function filesAt(place: string, cwd: string): Promise<string[]> {
  const absolute = path.resolve(cwd, place);
  if (isFile(absolute)) return [absolute];
  const files = isFolder(absolute)
    ? (await scripts('**', absolute)).filter((file) => isTest(file, absolute, true))
    : await scripts(place.replaceAll(path.sep, '/'), cwd);
  if (files.length > 0) return files;
  throw new InputError(
    `There is no test file at '${place}'.`,
    'Give --suite a test file, a folder of them, or a glob.',
  );
}

/** The files under `home` that look like tests, by their names and what they call. */
export async function likelyTestFiles(home: string): Promise<string[]> {
  return (await scripts('**', home)).filter((file) => isTest(file, home, false));
}

async function filesOfPackage(home: string): Promise<string[]> {
  const files = await likelyTestFiles(home);
  if (files.length > 0) return files;
  throw new InputError(`No test file was found in ${home}.`, 'Name the tests with --suite.');
}

async function scripts(pattern: string, cwd: string): Promise<string[]> {
  const ignore = pattern.includes('node_modules') ? [] : ['**/node_modules/**'];
  const files = await glob(pattern, { cwd, absolute: true, ignore, followSymbolicLinks: false });
  return files.filter((file) => isScript(file) && !file.endsWith(SUPPORT_FILE));
}

function isTest(file: string, folder: string, isTestFolder: boolean): boolean {
  const name = relativePath(folder, file);
  if (SUPPORTING.test(name) && !NAMED_AS_TEST.test(name.replace(/.*fixtures?_*\/.*/, ''))) return false;
  if (NAMED_AS_TEST.test(name)) return true;
  return (isTestFolder || IN_TEST_FOLDER.test(name)) && TESTS_SOMETHING.test(readText(file));
}
