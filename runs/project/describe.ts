import { readdirSync, realpathSync } from 'node:fs';
import path from 'node:path';
import picomatch from 'picomatch';
import { isTypeScript } from '../../sandbox/compile/format.js';
import { isVisible } from '../../sandbox/modules/visible.js';
import { isFile, isInside, isInstalled, readText, relativePath } from '../../sandbox/paths.js';
import type { Settings } from '../config/settings.js';
import { readManifest, stringsOf } from '../package-json.js';
import { runnerOf } from '../runners/ask.js';
import { partFor } from '../runners/collects.js';
import { frameworkOf, hasUnknownRunner } from '../runners/detect.js';
import { RUNNERS } from '../runners/runners.js';
import { commandFor } from './command.js';
import { applicationModules } from './entries/application.js';
import { commandEntries } from './entries/commands.js';
import { declaredEntries } from './entries/declared.js';
import { companionTypings, entryFor, needsCompiler, typingsBeside } from './entries/entry.js';
import { sourceModules } from './entries/source-modules.js';
import { importAliases } from './entries/subpath-imports.js';
import { defaultEnvironment, withStandIns } from './environment.js';
import { layoutFor } from './layout.js';
import type { Project } from './project.js';
import { hasManifest, movedSuiteOf } from './suite-folder.js';
import { packageAbove, type Selection } from './target.js';
import { buildTsconfig, findTsconfig } from './tsconfig.js';

/** Undefined if the selection holds nothing to test. */
export async function describeProject(selection: Selection, settings: Settings): Promise<Project | undefined> {
  const { root, installedAs } = selection;
  const cwd = realpathSync.native(settings.cwd);
  const manifest = readManifest(root);
  const name = stringsOf(manifest.name)[0] || path.basename(root);
  // Nobody keeps what is written into node_modules.
  const home = isInstalled(root) && !isInside(root, cwd) ? (packageAbove(cwd) ?? cwd) : root;
  const tsconfig = isInstalled(root) ? undefined : await findTsconfig(root).catch(unlessNeeded(selection));
  const build = tsconfig && buildTsconfig(root, tsconfig);
  const framework = settings.framework ?? frameworkOf(home) ?? 'node';

  const kind = readManifest(home).type === 'module' || RUNNERS[framework].importsOnly ? 'import' : 'require';
  const context = { root, manifest, tsconfig: build, installed: isInstalled(root) };
  let offered = await declaredEntries({ ...context, kind });
  // One ES module makes the tests ES modules, and a name that they import then leads to the other half.
  if (installedAs && kind === 'require' && offered.some(({ file }) => entryFor(root, file).format === 'module'))
    offered = await declaredEntries({ ...context, kind: 'import' });
  const main = selection.files ? undefined : offered[0]?.file;
  const application = main === undefined ? undefined : applicationModules(root, manifest, main);
  const declared = main !== undefined && !application;
  const chosen = declared ? offered.map(({ file }) => file) : (application ?? selection.files ?? sourceModules(root));
  const isOmitted = picomatch([...settings.omit], { dot: true });
  // The main entry stays, as it is the way to the modules that are not omitted.
  const kept = chosen.filter((file) => (declared && file === chosen[0]) || !isOmitted(relativePath(root, file)));
  const commands = commandEntries(selection, manifest, build).filter(({ module }) => !isOmitted(module));
  // A script is imported only if the package offers it as a module too.
  const isRun = (file: string) => commands.some(({ module }) => module === relativePath(root, file));
  const files = kept.filter((file) => !isRun(file) || (declared && /\bexports?\b/.test(readText(file))));
  if (files.length + commands.length === 0) return undefined;

  const subjects = files.map((file) => {
    const { subpath, types } = offered.find((entry) => entry.file === file) ?? {};
    const entry = entryFor(root, file, subpath === '.' ? name : undefined);
    const deep = manifest.exports === undefined ? `./${entry.module}` : undefined;
    const companion = () => companionTypings(root, name, subpath ?? `./${entry.module}`);
    const typings = isTypeScript(file) ? undefined : (types ?? typingsBeside(file) ?? companion());
    return { entry, typings, subpath: subpath ?? deep };
  });
  const imported = subjects.map(({ entry }) => entry);
  const entries = [...imported, ...commands.filter(({ module }) => !imported.some((entry) => entry.module === module))];
  const byModule = (pick: (subject: (typeof subjects)[number]) => string | undefined) =>
    Object.fromEntries(
      subjects.flatMap((subject) => stringsOf(pick(subject)).map((text) => [subject.entry.module, text])),
    );
  const variables = defaultEnvironment(root);
  const runner = await runnerOf(framework, home, withStandIns({ ...variables, ...settings.env }));
  const apart = !settings.framework && hasUnknownRunner(home);
  const layoutIn = (out: string | undefined) => layoutFor({ home, root, entries, runner, apart, tsconfig, build, out });
  const usual = layoutIn(settings.out);
  const moved = settings.out || hasManifest(usual.folder) ? undefined : await movedSuiteOf(home);
  const layout = moved ? layoutIn(moved) : usual;
  const specifiers = installedAs ? byModule(({ subpath }) => subpath && installedAs + subpath.slice(1)) : undefined;
  const compiler = tsconfig?.config.compilerOptions?.emitDecoratorMetadata ? 'metadata' : 'compiler';
  const needs = !installedAs && files.some(needsCompiler) ? compiler : 'nothing';
  const part = home === root ? partFor(runner, path.join(layout.folder, `name${layout.suffix}`)) : undefined;

  return {
    root,
    home,
    name,
    entries,
    declared,
    whole: selection.files === undefined,
    typings: byModule(({ typings }) => typings),
    tsconfig: tsconfig?.path,
    readme: readmeOf(root),
    env: withStandIns({
      ...RUNNERS[framework].variables,
      ...variables,
      ...part?.env,
      ...settings.env,
    }),
    setup: [...(part?.setup ?? []).filter((file) => runsAlone(root, file)), ...settings.setup]
      .map((file) => relativePath(root, path.resolve(root, file)))
      .filter((file, index, all) => all.indexOf(file) === index),
    aliases: { ...importAliases(root, manifest, build), ...part?.aliases },
    dom: part?.dom,
    runner,
    tests: { ...layout, specifiers, command: commandFor(runner, layout, needs, cwd) },
  };
}

/** A published build often ships a tsconfig whose base it does not. Only TypeScript source needs it. */
const unlessNeeded = (selection: Selection) => (error: unknown) => {
  if ((selection.files ?? sourceModules(selection.root)).some(isTypeScript)) throw error;
  return undefined;
};

/** Whether one of the runner's setup files can be evaluated without the runner. */
function runsAlone(root: string, file: string): boolean {
  const usesRunner = /\b(jest|vi|vitest|expect|(before|after)(Each|All))\b/;
  return isFile(file) && isVisible(root, file) && !usesRunner.test(readText(file));
}

function readmeOf(root: string): string | undefined {
  return readdirSync(root)
    .filter((name) => /^readme(\.(md|markdown|txt))?$/i.test(name))
    .map((name) => path.join(root, name))
    .find((file) => isFile(file) && isVisible(root, file));
}
