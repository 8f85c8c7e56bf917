import * as z from 'zod';
import { findingSchema } from '../finding-schema.js';
import { sequenceSchema, testCaseSchema } from '../model-schema.js';
import { STATUSES, type State } from './state.js';

/** One file of the folder: a header line, then a record a line. */
export interface Part {
  readonly name: string;
  /** The fields of its header beyond the format and the count, and its records. */
  split(state: State): { readonly header?: object; readonly records: readonly object[] };
  /** Throws if the header is wrong. Records that are wrong are left out, and `reject` is told of each. */
  join(header: unknown, records: readonly unknown[], reject: () => void): Partial<State>;
}

const run = z.int().nonnegative();
const summary = z.object({ package: z.string().optional(), run });
const archived = z.object({ sequence: sequenceSchema, run });
const kept = z.object({ sequence: sequenceSchema });
const found = z.object({ finding: findingSchema, status: z.enum(STATUSES), run });
const source = z.object({ run, functions: z.array(z.string()) });

/** The first is there in every format, so that any release can tell which one a folder is in. */
export const PARTS: readonly Part[] = [
  {
    name: 'fossick-state.json',
    split: (state) => ({ header: { package: state.package, run: state.run }, records: [] }),
    join: (header) => summary.parse(header),
  },
  {
    name: 'findings.jsonl',
    split: ({ findings }) => ({ records: findings }),
    join: (_, records, reject) => ({ findings: valid(found, records, reject) }),
  },
  {
    name: 'archive.jsonl',
    split: ({ archive }) => ({ records: archive }),
    join: (_, records, reject) => ({ archive: valid(archived, records, reject) }),
  },
  {
    name: 'corpus.jsonl',
    split: ({ corpus }) => ({ records: corpus }),
    join: (_, records, reject) => ({ corpus: valid(kept, records, reject) }),
  },
  {
    name: 'baseline.jsonl',
    split: ({ baseline: { tests, ...header } }) => ({ header, records: tests }),
    join: (header, records, reject) => ({
      baseline: { ...source.parse(header), tests: valid(testCaseSchema, records, reject) },
    }),
  },
];

function valid<T>(schema: z.ZodType<T>, records: readonly unknown[], reject: () => void): T[] {
  return records.flatMap((record) => {
    try {
      return [schema.parse(record)];
    } catch {
      // Beside the schema's own refusal, this catches data that is nested deeper than the stack.
      reject();
      return [];
    }
  });
}
