import type { Project } from '../../project/project.js';
import { proofMs } from './cost.js';

/** The workspaces of one run whose tests the project's own tools have passed as they were. */
export class Precedents {
  private readonly names = new Map<string, string>();

  add(project: Project): void {
    this.names.set(kindOf(project), project.name);
  }

  /** For a workspace whose share of the budget those tools would use up: the name of one that is set up alike. */
  for(project: Project, budget = Number.POSITIVE_INFINITY): string | undefined {
    return budget < 2 * proofMs(project) ? this.names.get(kindOf(project)) : undefined;
  }
}

function kindOf({ runner, tests: { language, format, suffix, importExtension } }: Project): string {
  return JSON.stringify([runner.framework, runner.start, language, format, suffix, importExtension]);
}
