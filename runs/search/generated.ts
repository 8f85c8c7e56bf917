import type { Subject } from '../../sandbox/subject.js';

const GENERATED = /@generated|generated (by|from|with)|auto-?generated|do not edit/i;
const LEAST_WRITTEN = 0.2;

/** The files that a tool wrote, such as a parser. None if they are nearly all that there is to test. */
export function generatedFilesOf({ files, targets }: Subject): ReadonlySet<string> {
  const generated = new Set(files.flatMap(({ path, text }) => (GENERATED.test(text.slice(0, 500)) ? path : [])));
  const written = targets.filter(({ file }) => !generated.has(file));
  return written.length < LEAST_WRITTEN * targets.length ? new Set() : generated;
}
