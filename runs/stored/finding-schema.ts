import * as z from 'zod';
import { observedBy } from '../../engine/findings/print.js';
import { type Demand, FINDING_KINDS, type Finding, READERS, SIGNS } from '../../engine/model/finding.js';
import { orUndefined, pinning, primitiveSchema, sequenceSchema, stepsSchema, withEffectList } from './model-schema.js';

// As with the other stored forms, whatever passes prints as harmless code. Import this module on demand.

const index = z.int().nonnegative();

const demand: z.ZodType<Demand> = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('survives'), phrase: z.string() }),
  z.object({ kind: z.literal('answers'), not: z.array(primitiveSchema) }),
  z.object({ kind: z.enum(['ends', 'contained']) }),
  z.object({
    kind: z.literal('untouched'),
    holder: z.string().regex(/^(globalThis|[A-Z]\w*(\.prototype)?)$/),
    key: z.string(),
    existed: z.boolean(),
  }),
  z.object({ kind: z.literal('is'), at: index, value: orUndefined(primitiveSchema) }),
  z.object({ kind: z.enum(['whole', 'dense', 'served']), at: index }),
  z.object({ kind: z.literal('not-typed'), at: index, type: z.string() }),
  z.object({ kind: z.enum(['counts', 'empty', 'equal', 'opposite', 'alike', 'members']), one: index, other: index }),
  z.object({ kind: z.literal('read'), reader: z.enum(READERS), one: index, other: index }),
  z.object({ kind: z.literal('signed'), sign: z.enum(SIGNS), one: index, other: index }),
  z.object({ kind: z.enum(['has', 'item']), one: index, other: index, value: z.union([z.string(), z.number()]) }),
  z.object({ kind: z.literal('transitive'), relation: z.enum(['order', 'equality']) }),
]);

const calls = sequenceSchema.refine((sequence) => sequence.length > 0, 'has no calls');

const finding: z.ZodType<Finding> = z
  .object({
    kind: z.enum(FINDING_KINDS),
    cause: z.string(),
    operation: z.string(),
    sequence: calls,
    steps: stepsSchema,
    ...pinning,
    demand,
    expected: z.string(),
    actual: z.string(),
    confidence: z.number().min(0).max(1),
    held: index.optional(),
    cost: z.number(),
    source: z.object({ file: z.string(), line: z.int().positive() }).optional(),
    basis: calls.optional(),
  })
  .refine(
    (one) => observedBy(one).every((at) => at >= 0 && at < one.sequence.length),
    'refers to a statement that is not there',
  );

export const findingSchema = z.preprocess(withEffectList, finding);
