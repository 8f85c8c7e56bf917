import { CompileError, parseAs } from '../../../sandbox/compile/parse.js';
import type { ReplacedModules } from '../../../sandbox/doubles/replaced.js';
import { exportedData } from '../../../sandbox/secrets/exported-data.js';
import type { Project } from '../../project/project.js';
import { readIfPresent } from '../manifest.js';

/** What a support file replaces, unless the config now forbids it. Tests that this run does not write still need it. */
export function earlierDoubles({ doubles }: Project, supportFile: string): ReplacedModules {
  const table = /^const DOUBLES = (\{[^\n]*\}|\{.*?^\});?$/ms.exec(readIfPresent(supportFile) ?? '')?.[1];
  if (!table || doubles === false) return {};
  try {
    const modules = exportedData(parseAs(`module.exports = ${table};`, ['commonjs']).program) as ReplacedModules;
    return Object.fromEntries(Object.entries(modules).filter(([name]) => !doubles?.keep.includes(name)));
  } catch (error) {
    // A file that the user has edited is not written again.
    if (error instanceof CompileError) return {};
    throw error;
  }
}
