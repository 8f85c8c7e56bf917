import { realpathSync } from 'node:fs';
import type { EntryModule } from '../../../engine/model/entry.js';
import type { Value } from '../../../engine/model/value.js';
import { formatOf, isTypeScript } from '../../../sandbox/compile/format.js';
import { relativePath } from '../../../sandbox/paths.js';
import type { PlainValue } from '../../config/options.js';
import type { Settings } from '../../config/settings.js';
import { InputError } from '../../input-error.js';
import type { Project } from '../../project/project.js';
import { RUNNERS } from '../../runners/runners.js';

/** The config as a module for the sandbox and the tests to load, if it has functions. */
export function configEntryOf({ root, tests }: Project, settings: Settings): EntryModule[] {
  const { configFile, hasFactories, hasInvariants } = settings;
  if (!configFile || !(hasFactories || hasInvariants)) return [];
  const module = relativePath(root, realpathSync(configFile));
  const format = formatOf(configFile);
  const isPlain = tests.language === 'javascript' && !RUNNERS[tests.framework].importsOnly;
  if (hasFactories && isPlain && (isTypeScript(module) || (format === 'module' && tests.format === 'commonjs'))) {
    throw new InputError(
      `Tests that use a factory have to load ${module}, and this project's tests could not.`,
      `Write the config as fossick.config.${tests.format === 'commonjs' ? 'cjs' : 'mjs'}.`,
    );
  }
  return [{ module, format, name: 'config', config: true }];
}

export function samplesOf({ samples }: Settings): [name: string, values: Value[]][] {
  return Object.entries(samples).map(([name, values]) => [name, values.map(written)]);
}

function written(plain: PlainValue): Value {
  if (typeof plain !== 'object' || plain === null) return plain;
  if (Array.isArray(plain)) return { kind: 'array', items: plain.map(written) };
  return { kind: 'object', entries: Object.entries(plain).map(([key, item]) => [key, written(item)]) };
}
