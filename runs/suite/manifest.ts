import { readFileSync } from 'node:fs';
import path from 'node:path';
import { decode } from '../../engine/model/codec.js';
import type { TestCase } from '../../engine/model/test-case.js';
import { relativePath } from '../../sandbox/paths.js';
import { InputError } from '../input-error.js';
import type { Project } from '../project/project.js';
import { canonical } from '../stored/canonical.js';

/** No runner collects a hidden file with this extension, and no formatter rewrites it. */
export const MANIFEST = '.fossick.jsonl';
const FORMAT_VERSION = 1;

/** A file that we wrote. */
export interface FileRecord {
  /** Its name inside the tests' folder. */
  readonly file: string;
  /** The package that it tests: its name, and unless it is an installed one, the way to it from the folder. */
  readonly package: string;
  readonly root?: string;
  /** The framework, syntax and environment that it was written for. Tests of another style do not join it. */
  readonly style: string;
  /** Of the whole file, for one that holds no tests. */
  readonly fingerprint?: string;
  readonly tests: readonly TestRecord[];
}

export interface TestRecord {
  readonly title: string;
  readonly fingerprint: string;
  readonly test: TestCase;
}

export function originOf({ name, root, tests }: Project): Pick<FileRecord, 'package' | 'root'> {
  return { package: name, root: tests.specifiers ? undefined : relativePath(tests.folder, root) };
}

/** Several packages may share a folder. Either sign is enough, so a package can be renamed or its tests moved. */
export function belongsTo(project: Project, record: FileRecord): boolean {
  const { root } = originOf(project);
  return record.package === project.name || (root !== undefined && record.root === root);
}

/** One line for the version, then one for each file, followed by one for each of its tests. */
export function printManifest(files: readonly FileRecord[]): string {
  const lines = files.flatMap(({ tests, ...file }) => [
    canonical(file),
    // The long part comes last, so that a diff shows the title.
    ...tests.map(
      ({ title, fingerprint, test }) => `${canonical({ fingerprint, title }).slice(0, -1)},"test":${canonical(test)}}`,
    ),
  ]);
  return [canonical({ formatVersion: FORMAT_VERSION }), ...lines, ''].join('\n');
}

/** The content of a file, or undefined if there is none. */
export function readIfPresent(file: string): string | undefined {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') return undefined;
    throw new InputError(
      `${file} cannot be read (${message.split(',')[0]}).`,
      'Make it readable, or choose another folder with --out.',
    );
  }
}

export async function readManifest(folder: string): Promise<FileRecord[]> {
  const manifest = path.join(folder, MANIFEST);
  const text = readIfPresent(manifest);
  if (text === undefined) return [];
  const [{ z }, { testCaseSchema }] = await Promise.all([import('zod'), import('../stored/model-schema.js')]);
  const header = z.object({ formatVersion: z.int() });
  const fileLine = z.strictObject({
    file: z.string().regex(/^[^./\\:\0][^/\\:\0]*\.[cm]?[jt]sx?$/),
    package: z.string(),
    root: z.string().optional(),
    style: z.string(),
    fingerprint: z.string().optional(),
  });
  const testLine = z.strictObject({ title: z.string(), fingerprint: z.string(), test: testCaseSchema });

  const files: (FileRecord & { tests: TestRecord[] })[] = [];
  for (const [at, line] of text
    .replace(/^\ufeff/, '')
    .split('\n')
    .entries()) {
    if (at > 0 && line.trim() === '') continue;
    try {
      const data = decode<object>(line);
      if (at === 0) checkVersion(manifest, header.parse(data).formatVersion);
      else if ('file' in data) {
        const record = fileLine.parse(data);
        if (files.some(({ file }) => file === record.file)) throw new Error('the file is listed twice');
        files.push({ ...record, tests: [] });
      } else if (files.length === 0) throw new Error('the test belongs to no file');
      else files.at(-1)!.tests.push(testLine.parse(data));
    } catch (error) {
      if (error instanceof InputError) throw error;
      const [issue] = error instanceof z.ZodError ? error.issues : [];
      const reason = issue
        ? `${issue.path.join('.')}: ${issue.message}`
        : error instanceof SyntaxError
          ? 'not JSON'
          : (error as Error).message;
      throw new InputError(
        `${manifest} is damaged at line ${at + 1} (${reason.replace(/\p{C}/gu, '?').slice(0, 200)}).`,
        'Restore it from version control. Or delete it: the tests beside it are then left alone, as yours.',
      );
    }
  }
  return files;
}

function checkVersion(manifest: string, version: number): void {
  if (version === FORMAT_VERSION) return;
  throw new InputError(
    `${manifest} has format ${version}, and this version of fossick reads format ${FORMAT_VERSION}.`,
    'Use the version of fossick that wrote it, or choose another folder with --out.',
  );
}
