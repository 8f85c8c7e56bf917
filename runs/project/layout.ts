import { readdirSync } from 'node:fs';
import path from 'node:path';
import { createFilesMatcher, type TsConfigResult } from 'get-tsconfig';
import type { EntryModule } from '../../engine/model/entry.js';
import { isAsset } from '../../sandbox/compile/assets.js';
import { declaredFormat, isTypeScript } from '../../sandbox/compile/format.js';
import { isFolder, isInside } from '../../sandbox/paths.js';
import type { RunnerSetup } from '../runners/ask.js';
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
  /** The tsconfig of the production build. */
  readonly build?: TsConfigResult;
  readonly out?: string;
}

const TEST_FOLDERS = ['test', 'tests', '__tests__', 'spec', 'src/__tests__', 'src/test', 'src/tests'];

/** Where tests go and what they are called, so that the runner collects them and the build does not. */
export function layoutFor(situation: Situation): Omit<TestLayout, 'command'> {
  const { entries, runner, build } = situation;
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
  const sample = ({ folder, suffix }: (typeof places)[number]) => path.join(folder, `name${suffix}`);
  const isBuilt = build && !build.config.compilerOptions?.noEmit ? createFilesMatcher(build) : () => false;
  const collected = places.filter((place) => runner.collects(sample(place)));
  const place = collected.find((other) => !isBuilt(sample(other))) ?? collected[0] ?? places[0]!;
  return {
    framework,
    language: typed ? 'typescript' : 'javascript',
    format,
    ...place,
    importExtension: typed ? importExtensionOf(situation) : '.js',
  };
}

const isModuleScope = (folder: string) => declaredFormat(path.join(folder, 'name.js')) === 'module';

/** The most wanted first. A mark is what stands before the extension. */
function placesFor({ home, runner, out }: Situation): { folder: string; mark: string }[] {
  if (out) return ['.test', '.spec'].map((mark) => ({ folder: out, mark }));
  const existing = TEST_FOLDERS.map((name) => path.join(home, name)).filter(isFolder);
  const searched = [...runner.folders, path.join(home, 'src')].filter((folder) => isInside(home, folder));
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
function importExtensionOf({ root, entries, build }: Situation): TestLayout['importExtension'] {
  const sources = entries.filter(({ module }) => isTypeScript(module)).map(({ module }) => path.join(root, module));
  for (const file of sources) {
    const specifier = importsOf(file).find((name) => !name.endsWith('.json') && !isAsset(name));
    if (specifier) return /\.[cm]?jsx?$/.test(specifier) ? '.js' : isTypeScript(specifier) ? '.ts' : '';
  }
  const resolution = build?.config.compilerOptions?.moduleResolution ?? 'nodenext';
  return declaredFormat(sources[0]!) === 'module' && /^node(1[6-9]|next)/i.test(resolution) ? '.js' : '';
}
