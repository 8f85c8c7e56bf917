import { gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod';
import { decode, encode } from '../../engine/model/codec.js';
import { COMPONENTS } from '../../engine/model/components.js';
import { STRATEGIES } from '../../engine/strategies/strategies.js';
import type { Subject } from '../../sandbox/subject.js';
import { findingSchema } from '../stored/finding-schema.js';
import { sequenceSchema } from '../stored/model-schema.js';

const LARGEST_MESSAGE = 64 * 2 ** 20;

const count = z.int().nonnegative();
const limit = z.union([z.number().positive(), z.literal(Number.POSITIVE_INFINITY)]);
const id = z.string().regex(/^[\w-]{1,80}$/);
const pattern = z.string().refine(isPattern, 'is not a regular expression');

/** What a coordinator says of itself, again and again while it lives. */
export const noticeSchema = z.object({
  run: id,
  fossick: z.string().max(80),
  source: id,
  isOver: z.boolean(),
});

/** Both ends have the same source, so here, unlike in a state, targets and mutants go by their ids. */
export function schemasFor(subject: Subject) {
  const sequence = sequenceSchema.refine(({ length }) => length > 0, 'is empty');
  const target = count.lt(subject.targets.length);
  const mutant = count.lt(subject.mutants().length);
  const cost = z.number();
  const finds = z.array(z.object({ sequence, cost, targets: z.array(target), operation: z.string().optional() }));
  return {
    order: z.object({
      run: id,
      fossick: z.string(),
      source: id,
      slice: z.object({ seed: count.lt(2 ** 32), ms: limit, sequences: limit, only: z.array(z.string()).optional() }),
      setup: z.object({
        strategy: z.enum<readonly string[]>(STRATEGIES),
        disable: z.array(z.enum(COMPONENTS)),
        selection: z.object({
          only: z.array(pattern),
          omit: z.array(pattern),
          scope: z.object({ files: z.array(z.string()), functions: z.array(z.int()) }).optional(),
        }),
      }),
      finds,
      killed: z.array(z.tuple([mutant, cost])),
    }),
    result: z.object({
      id,
      finds,
      kills: z.array(z.object({ mutant, atLoad: z.boolean(), sequence: sequenceSchema, cost })),
      findings: z.array(findingSchema),
      hazards: z.array(z.object({ sequence, cause: z.enum(['timeout', 'memory']) })),
      sequences: count,
      calls: count,
    }),
  };
}

type Schemas = ReturnType<typeof schemasFor>;
type Frozen<T> = T extends object ? { readonly [Key in keyof T]: Frozen<T[Key]> } : T;
export type Notice = z.output<typeof noticeSchema>;
/** A slice, and all that a worker needs to do it. */
export type Order = Frozen<z.output<Schemas['order']>>;
export type Result = Frozen<z.output<Schemas['result']>>;

export function pack(message: Notice | Order | Result): string {
  return gzipSync(encode(message), { level: 3 }).toString('base64');
}

/** Undefined unless `packed` is a message of this kind. */
export function unpack<T>(schema: z.ZodType<T>, packed: unknown): T | undefined {
  try {
    const bytes = Buffer.from(z.string().parse(packed), 'base64');
    return schema.parse(decode(gunzipSync(bytes, { maxOutputLength: LARGEST_MESSAGE }).toString()));
  } catch {
    return undefined;
  }
}

function isPattern(source: string): boolean {
  try {
    return Boolean(new RegExp(source));
  } catch {
    return false;
  }
}
