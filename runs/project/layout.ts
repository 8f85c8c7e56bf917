import { readdirSync } from 'node:fs';
import path from 'node:path';
import { createFilesMatcher, type TsConfigResult } from 'get-tsconfig';
import type { EntryModule } from '../../engine/model/entry.js';
import { isAsset } from '../../sandbox/compile/assets.js';
import { declaredFormat, isTypeScript } from '../../sandbox/compile/format.js';
import { isFolder, isInside } from '../../sandbox/paths.js';
import { leavesTypesToNode } from '../runners/arguments.js';
import type { RunnerSetup } from '../runners/ask.js';
import { prospects, searchedFolders } from '../runners/collects.js';
import { majorOf } from '../runners/installed.js';
import { RUNNERS } from '../runners/runners.js';
import { importsOf } from './entries/entry.js';
import type { TestLayout } from './project.js';

interface Situation {
  /** The package that gets the tests. */
  readonly home: string;
  /** The package that is tested, which differs from `home` if it is an installed one. */
  readonly root: string;
  readonly entries: readonly EntryModule[];
  readonly runner: RunnerSetup;
  /** Whether `npm test` runs something that we do not know, which must not find our tests. */
  readonly apart: boolean;
  readonly tsconfig?: TsConfigResult;
  /** The tsconfig of the production build. */
  readonly build?: TsConfigResult;
  readonly out?: string;
}

type Place = Pick<TestLayout, 'folder' | 'suffix'>;

const TEST_FOLDERS = ['test', 'tests', '__tests__', 'spec', 'src/__tests__', 'src/test', 'src/tests'];

/** Where tests go and what they are called, so that the runner collects them and the build does not. */
export function layoutFor(situation: Situation): Omit<TestLayout, 'command'> {
  const { entries, runner } = situation;
  const { framework } = runner;
  const { importsOnly, transforms } = RUNNERS[framework];
  const typed = entries.some(({ module }) => isTypeScript(module));
  const imports = typed || importsOnly || entries.some((entry) => entry.format === 'module');
  const format =
    imports || (situation.home !== situation.root && isModuleScope(situation.home)) ? 'module' : 'commonjs';

  function extensionIn(folder: string): string {
    if (typed) return '.ts';
    if (isModuleScope(folder)) return format === 'module' ? '.js' : '.cjs';
    return format === 'module' && !transforms ? '.mjs' : '.js';
  }

  const places = placesFor(situation).map(({ folder, mark }) => ({ folder, suffix: mark + extensionIn(folder) }));
  const place = bestOf(places, situation);
  return {
    framework,
    language: typed ? 'typescript' : 'javascript',
    format,
    ...place,
    withoutInterop: typed && lacksInterop(situation),
    importExtension: typed ? importExtensionOf(situation) : '.js',
  };
}

/** The first place that breaks nothing; then, in this order, one that has our tests, is collected, and is not built. */
function bestOf(places: readonly Place[], { runner, build }: Situation): Place {
  const prospectOf = prospects(runner);
  const { rootDir, noEmit } = build?.config.compilerOptions ?? {};
  const isCompiled = build ? createFilesMatcher(build) : () => false;
  const faultsOf = ({ folder, suffix }: Place): boolean[] => {
    const sample = path.join(folder, `name${suffix}`);
    const { part, displaces } = prospectOf(sample);
    const compiled = Boolean(isCompiled(sample));
    const breaksBuild = compiled && !!rootDir && !isInside(path.resolve(build!.path, '..', rootDir), sample);
    return [displaces || breaksBuild, !holdsOurTests(folder), !part, compiled && !noEmit];
  };
  const ranks = places.map((place) => faultsOf(place).reduce((rank, fault) => 2 * rank + Number(fault), 0));
  return places[ranks.indexOf(Math.min(...ranks))]!;
}

function lacksInterop({ tsconfig, runner }: Situation): boolean {
  const { module = '', esModuleInterop } = tsconfig?.config.compilerOptions ?? {};
  const byDefault = majorOf('typescript', runner.home) >= 6 || !/^(commonjs|umd|amd|)$/i.test(module);
  return tsconfig !== undefined && !(esModuleInterop ?? byDefault);
}

const holdsOurTests = (folder: string) =>
  isFolder(folder) && readdirSync(folder).some((name) => /^\.fossick(-manifest|\.jsonl)$/.test(name));

const isModuleScope = (folder: string) => declaredFormat(path.join(folder, 'name.js')) === 'module';

/** The most wanted first. A mark is what stands before the extension. */
function placesFor({ home, runner, out, apart }: Situation): { folder: string; mark: string }[] {
  if (out) return ['.test', '.spec'].map((mark) => ({ folder: out, mark }));
  const existing = TEST_FOLDERS.map((name) => path.join(home, name)).filter(isFolder);
  if (apart && !existing.some((folder) => holdsOurTests(path.join(folder, 'generated'))))
    return [{ folder: path.join(home, 'generated-checks'), mark: '.check' }];
  const searched = [...searchedFolders(runner), path.join(home, 'src')].filter((folder) => isInside(home, folder));
  const parents = [
    ...existing,
    ...TEST_FOLDERS.slice(0, 4).map((name) => path.join(home, name)),
    ...searched.map((folder) =>
      /test|spec/.test(path.relative(home, folder)) ? folder : path.join(folder, '__tests__'),
    ),
    ...searched,
  ];
  const names = existing.flatMap((folder) => readdirSync(folder));
  const count = (mark: string) => names.filter((name) => name.includes(`${mark}.`)).length;
  const marks = [
    ...(count('.spec') > count('.test') ? ['.spec', '.test'] : ['.test', '.spec']),
    '-test',
    '_test',
    '-spec',
  ];
  return [
    ...parents.flatMap((parent) => marks.map((mark) => ({ folder: path.join(parent, 'generated'), mark }))),
    // For a runner that does not look into folders, ours stand among the others under names of their own.
    ...parents.flatMap((folder) => marks.map((mark) => ({ folder, mark: `.generated${mark}` }))),
  ];
}

/** The sources' own way of importing each other is one that the project's tools understand. */
function importExtensionOf({ root, entries, runner, build }: Situation): TestLayout['importExtension'] {
  const sources = entries.filter(({ module }) => isTypeScript(module)).map(({ module }) => path.join(root, module));
  for (const file of sources) {
    const specifier = importsOf(file).find((name) => !name.endsWith('.json') && !isAsset(name));
    if (specifier) return /\.[cm]?jsx?$/.test(specifier) ? '.js' : isTypeScript(specifier) ? '.ts' : '';
  }
  if (leavesTypesToNode(runner.start) && !runner.configuration.compiles) return '.ts';
  const resolution = build?.config.compilerOptions?.moduleResolution ?? 'nodenext';
  return declaredFormat(sources[0]!) === 'module' && /^node(1[6-9]|next)/i.test(resolution) ? '.js' : '';
}
