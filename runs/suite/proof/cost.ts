import type { Project } from '../../project/project.js';
import { installedFolder } from '../../runners/installed.js';
import { RUNNERS } from '../../runners/runners.js';
import { toolsOf } from '../tools/project-tools.js';
import { subjectNeedsCompiler } from './trial.js';

const MS = { node: 150, start: 700, transforms: 2000, types: 2500 };

/**
 * Whether the runner has to run the files. Where no script starts node:test, our harness has been as good as that,
 * unless a module might load only after another.
 */
export function needsRunner(project: Project): boolean {
  const { framework, home, start } = project.runner;
  if (framework !== 'node') return installedFolder(framework, home) !== undefined;
  return start !== undefined || (project.entries.length > 1 && !subjectNeedsCompiler(project));
}

/** About how long the project's own tools and runner take over the written files. */
export function proofMs(project: Project): number {
  const { framework, language } = project.tests;
  const start = RUNNERS[framework].transforms ? MS.transforms : framework === 'node' ? MS.node : MS.start;
  const types = language === 'typescript' && installedFolder('typescript', project.home) ? MS.types : 0;
  return toolsOf(project).reduce((sum, { ms }) => sum + ms, types + (needsRunner(project) ? start : 0));
}
