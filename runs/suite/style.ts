import path from 'node:path';
import { mainNames } from '../../engine/code/exports.js';
import type { EntryModule } from '../../engine/model/entry.js';
import type { TestCase } from '../../engine/model/test-case.js';
import type { Loader } from '../../engine/print/suite/imports.js';
import type { Style } from '../../engine/print/suite/style.js';
import { declaredFormat } from '../../sandbox/compile/format.js';
import { replacedModules } from '../../sandbox/doubles/replaced.js';
import { isInside, relativePath } from '../../sandbox/paths.js';
import type { WorldSettings } from '../../sandbox/support-file.js';
import { dependsOn, readManifest } from '../package-json.js';
import type { Project } from '../project/project.js';
import { leavesTypesToNode } from '../runners/arguments.js';
import { RUNNERS } from '../runners/runners.js';

/** Holds the world of the tests whose subject can reach outside itself. */
export const SUPPORT_FILE = 'fossick-world.cjs';

/** Its name beside the project's tests, which a runner must not take for that of a test. */
export const supportFileOf = ({ tests }: Project): string =>
  (RUNNERS[tests.framework].helperPrefix ?? '') + SUPPORT_FILE;

/** How `tests` are written for the project, in files that lie in `folder`. */
export function styleOf(
  project: Project,
  tests: readonly Pick<TestCase, 'sequence'>[],
  folder = project.tests.folder,
): Style {
  const { framework, language, specifiers } = project.tests;
  const runner = RUNNERS[framework];
  const typescript = language === 'typescript';
  // What `require` gives has no type.
  const format = typescript || runner.importsOnly ? 'module' : project.tests.format;
  const specifierOf = (file: string): string =>
    relativeSpecifier(project, folder, path.resolve(project.root, file), format);
  const resolvesAlike = ({ kind }: NonNullable<EntryModule['supplier']>) =>
    isInside(project.root, folder) && (kind === 'import') === (format === 'module');
  const names = mainNames(tests.map(({ sequence }) => sequence));
  const modules = project.entries.map(({ module, format, name, alone, reachesOutside, supplier }) => {
    const bare = specifiers && Object.hasOwn(specifiers, module) ? specifiers[module] : undefined;
    const specifier =
      bare ?? (supplier?.specifier && resolvesAlike(supplier) ? supplier.specifier : specifierOf(module));
    return [module, { format, specifier, name: names.get(module) ?? name, alone, reachesOutside }] as const;
  });
  return {
    dialect: runner.dialectIn?.(project.home) ?? runner.dialect,
    withoutInterop: project.tests.withoutInterop,
    typescript,
    format,
    modules: new Map(modules),
    packages: packagesOf(project, typescript),
    runsAsCommonJs: loaderOf(project, format) === 'module.require',
    installed: specifiers !== undefined,
    globals: runner.prefersGlobals?.(project.root, typescript),
    isolation: {
      support: `./${supportFileOf(project)}`,
      setup: project.setup.map(specifierOf),
      loader: loaderOf(project, format),
    },
  };
}

/** The packages that requests are sent and tokens are signed with, of those that the project has. */
function packagesOf({ home }: Project, typescript: boolean): string[] {
  const manifest = readManifest(home);
  const has = (name: string) => dependsOn(manifest, name) && (!typescript || dependsOn(manifest, `@types/${name}`));
  return ['jsonwebtoken', 'supertest'].filter(has);
}

/** What the support file holds of the project. */
export function worldOf({ root, env, secrets, tests, replacements }: Project): WorldSettings {
  const standIns = [...(secrets?.standIns() ?? [])].map(([file, standIn]) => [
    relativePath(tests.folder, file),
    standIn,
  ]);
  return {
    variables: env,
    standIns: Object.fromEntries(standIns),
    doubles: replacedModules(replacements?.values() ?? [], (file) =>
      relativePath(tests.folder, path.resolve(root, file)),
    ),
  };
}

/** Only a file that stays an ES module when it runs can wait for `import()`. */
function loaderOf({ tests, home, runner }: Project, format: Style['format']): Loader {
  const typescript = tests.language === 'typescript';
  if (format === 'commonjs') return 'require';
  const isStripped = leavesTypesToNode(runner.start) && !runner.configuration.compiles;
  const isCompiled = typescript && !isStripped && declaredFormat(path.join(tests.folder, 'name.js')) !== 'module';
  return RUNNERS[tests.framework].loader?.(home, typescript) ?? (isCompiled ? 'module.require' : 'import');
}

function relativeSpecifier(project: Project, folder: string, file: string, format: Style['format']): string {
  const { importExtension, framework } = project.tests;
  const relative = relativePath(folder, file).replace(/\.([cm]?)ts(x?)$/, (extension, kind: string) => {
    if (importExtension === '.ts') return extension;
    return importExtension === '' && kind === '' ? '' : `.${kind}js`;
  });
  // Node reads the specifier of an import as a URL.
  const isUrl = format === 'module' && !RUNNERS[framework].transforms;
  const escaped = isUrl ? relative.replace(/[%#?]/g, encodeURIComponent) : relative;
  return escaped.startsWith('../') ? escaped : `./${escaped}`;
}
