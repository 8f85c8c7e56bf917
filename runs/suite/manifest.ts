import { readFileSync } from 'node:fs';
import type { TestCase } from '../../engine/model/test-case.js';
import { relativePath } from '../../sandbox/paths.js';
import { InputError } from '../input-error.js';
import type { Project } from '../project/project.js';

export const FORMAT_VERSION = 2;

/** What fossick knows of a folder of tests, which several packages may share. */
export interface Manifest {
  readonly files: readonly FileRecord[];
  readonly turns: readonly Turn[];
}

/** The package that is tested: its name, and unless it is an installed one, the way to it from the folder. */
export interface Origin {
  readonly package: string;
  readonly root?: string;
}

/** A file that we wrote. */
export interface FileRecord extends Origin {
  /** Relative to the tests' folder, with `/`. It is a plain name unless the user has moved the file. */
  readonly file: string;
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
  /** A write or a merge may have left it out. If its file lacks it, that does not mean that the user deleted it. */
  readonly uncertain?: true;
}

/** A search that a module has had. It needs no other while its code stays the same. */
export interface Turn extends Origin {
  readonly module: string;
  /** The fingerprint of the module, and then those of the files that are tested only through it. */
  readonly code: readonly string[];
  /** How many tests of the module were on record afterwards. */
  readonly tests: number;
  readonly seed: number;
  /** The package's budget: its milliseconds or its sequences, which take about that long. */
  readonly effort: number;
  /** How many operations of the module were exported. */
  readonly operations: number;
  /** How many of its targets the project's own tests covered, and so got no test. */
  readonly covered?: number;
  /** A hash of the settings that guide a search. */
  readonly settings: string;
  /** A hash of what narrowed the search to a part of the module, if anything did. */
  readonly part?: string;
}

export function originOf({ name, root, tests }: Project): Origin {
  return { package: name, root: tests.specifiers ? undefined : relativePath(tests.folder, root) };
}

/** Either sign is enough, so a package can be renamed or its tests moved. */
export function belongsTo(project: Project, record: Origin): boolean {
  const { root } = originOf(project);
  return record.package === project.name || (root !== undefined && record.root === root);
}

/** Whether the user has moved the file out of the tests' folder, so that our imports would not fit it. */
export const isMovedOut = ({ file }: FileRecord): boolean => file.includes('/');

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
