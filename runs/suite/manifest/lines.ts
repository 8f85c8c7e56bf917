import * as z from 'zod';
import { testCaseSchema } from '../../stored/model-schema.js';
import type { FileRecord, Origin, TestRecord, Turn } from '../manifest.js';
import { unpackTests } from './packing.js';

const origin = { package: z.string(), root: z.string().optional() };
const file = {
  file: z.string().regex(/^([^/\\:\0]+\/)*[^./\\:\0][^/\\:\0]*\.[cm]?[jt]sx?$/),
  style: z.string(),
  fingerprint: z.string().optional(),
};
const test = z.strictObject({
  title: z.string(),
  fingerprint: z.string(),
  test: testCaseSchema,
  uncertain: z.literal(true).optional(),
});
const uses = z.array(z.tuple([z.int()], z.unknown()));

const header = z.object({ ...origin, module: z.string() });
const fileLine = z.strictObject({
  ...file,
  parts: z.array(z.looseObject({})),
  tests: z.array(z.tuple([z.string(), z.string(), z.int(), uses, uses])),
});
const turnLine = z.strictObject({
  turn: z.object({
    code: z.array(z.string()).min(1),
    tests: z.int(),
    seed: z.number(),
    effort: z.number(),
    operations: z.int(),
    covered: z.int().optional(),
    settings: z.string(),
    part: z.string().optional(),
  }),
});

/** Takes in the lines of one file of the manifest, in order. It throws on one that does not fit. */
export type LineReader = (line: object) => void;

export function readerOfFormat2(files: FileRecord[], turns: Turn[]): LineReader {
  let from: Origin & { module: string };
  return (line) => {
    if ('formatVersion' in line) from = header.parse(line);
    else if ('turn' in line) turns.push({ ...from, ...turnLine.parse(line).turn });
    else {
      const { parts, tests, ...record } = fileLine.parse(line);
      const unpacked = test.array().parse(unpackTests({ parts, tests }));
      files.push({ package: from.package, root: from.root, ...record, tests: unpacked });
    }
  };
}

/** It had a line for each file, followed by one for each of its tests. */
export function readerOfFormat1(files: FileRecord[]): LineReader {
  let tests: TestRecord[] | undefined;
  return (line) => {
    if ('formatVersion' in line) return;
    if ('file' in line) {
      tests = [];
      files.push({ ...z.strictObject({ ...origin, ...file }).parse(line), tests });
    } else if (tests) tests.push(test.parse(line));
    else throw new Error('the test belongs to no file');
  };
}

/** Why a line was refused. */
export function reasonOf(error: unknown): string {
  if (error instanceof SyntaxError) return 'not JSON';
  const [issue] = error instanceof z.ZodError ? error.issues : [];
  return issue ? `${issue.path.join('.')}: ${issue.message}` : (error as Error).message;
}
