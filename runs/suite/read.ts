import { existsSync } from 'node:fs';
import path from 'node:path';
import { exportsUsed } from '../../engine/code/exports.js';
import type { TestCase } from '../../engine/model/test-case.js';
import { isInside } from '../../sandbox/paths.js';
import type { Project } from '../project/project.js';
import { readManifest } from './manifest/read.js';
import { belongsTo, type Manifest, originOf, type Turn } from './manifest.js';
import { followMovedFiles } from './moved-files.js';
import { type SurveyedFile, settled, surveyFile } from './survey.js';

export { type SurveyedFile, surveyFile, surveyText } from './survey.js';

/** The manifest of the project's test folder, held against the files as they are now. */
export interface SurveyedSuite {
  /** As it was read. */
  readonly manifest: Manifest;
  /** The project's own part of it. */
  readonly files: readonly SurveyedFile[];
  readonly turns: readonly Turn[];
}

export interface StoredSuite extends SurveyedSuite {
  /** The tests of ours that are still in their files. One that the user has edited is theirs now. */
  readonly tests: readonly { readonly test: TestCase; readonly edited: boolean }[];
  /** Those that the user has taken out. They are not written again. */
  readonly deleted: readonly TestCase[];
}

/** What an earlier run wrote into the project's test folder, and what has become of it. */
export async function readSuite(project: Project): Promise<StoredSuite> {
  const suite = await surveySuite(project);
  // A run on a part of the package has nothing to say about the tests of the other parts.
  const entries = new Set(project.entries.map(({ module }) => module));
  const isInRun = (test: TestCase): boolean =>
    exportsUsed(test).every(({ of }) => entries.has(of.module) || !existsSync(path.resolve(project.root, of.module)));
  const all = suite.files.flatMap(({ record, present }) =>
    record.tests.map((kept) => ({ test: kept.test, state: present.get(kept) })),
  );
  const relevant = all.filter(({ test }) => isInRun(test));
  return {
    ...suite,
    tests: relevant.flatMap(({ test, state }) => (state ? { test, edited: state.edited } : [])),
    deleted: relevant.flatMap(({ test, state }) => (state ? [] : test)),
  };
}

export async function surveySuite(project: Project): Promise<SurveyedSuite> {
  const { folder } = project.tests;
  const manifest = await readManifest(folder);
  const others = manifest.files.filter((record) => !belongsTo(project, record));
  // A manifest must not be able to make us change a file outside the package.
  const isNear = (file: string) => isInside(folder, file) || isInside(project.home, file);
  const own = manifest.files.filter((record) => belongsTo(project, record) && isNear(path.join(folder, record.file)));
  const found = await Promise.all(own.map((record) => surveyFile(folder, { ...record, ...originOf(project) })));
  const files = (await followMovedFiles(project, found, others)).flatMap((file) => {
    const sure = settled(file);
    return sure.record.tests.length > 0 || file.record.tests.length === 0 ? sure : [];
  });
  // Whoever deletes every test file, and overlooks the hidden manifest, means to start again.
  if (!files.some(({ record, text }) => record.tests.length > 0 && text !== undefined))
    return { manifest, files: files.filter(({ record }) => record.tests.length === 0), turns: [] };
  const turns = manifest.turns.filter((turn) => belongsTo(project, turn));
  return { manifest, files, turns: turns.map((turn) => ({ ...turn, ...originOf(project) })) };
}
