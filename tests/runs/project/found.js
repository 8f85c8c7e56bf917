import path from 'node:path';
import { findProjects } from '../../../runs/project/find-projects.js';
import { writeTree } from '../../support/file-tree.js';

export const JS = 'exports.a = 1;';
export const TS = 'export const a: number = 1;';

export const findIn = (cwd, settings = {}) =>
  findProjects({ cwd, target: '.', omit: [], env: {}, setup: [], failOn: [], ...settings });

/** The first project that is found among `files`. */
export async function find(t, files, settings) {
  const [project] = await findIn(writeTree(t, files), settings);
  return project;
}

export const modulesOf = (project) => project.entries.map(({ module }) => module);
export const relative = (root, file) => path.relative(root, file).replaceAll(path.sep, '/');
