import path from 'node:path';
import type { Settings } from '../config/settings.js';
import { InputError } from '../input-error.js';
import { findProjects } from './find-projects.js';
import type { Project } from './project.js';

/** The package that the target names. A state, a queue and a comparison are each of one package. */
export async function onePackage(settings: Settings): Promise<Project> {
  // Any other message would repeat the URL, and its password.
  if (/^rediss?:/i.test(settings.target)) throw new InputError('The target is a Redis URL.', 'Put --queue before it.');
  const projects = await findProjects(settings);
  if (projects.length === 1) return projects[0]!;
  const example = path.relative(settings.cwd, projects.at(-1)!.root);
  throw new InputError(
    `The target holds ${projects.length} packages, and this command works on one at a time.`,
    `Name one of them, such as ${example}.`,
  );
}
