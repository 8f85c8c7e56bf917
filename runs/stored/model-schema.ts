import * as z from 'zod';
import { nodesIn, observedBy, takesDone, usesOf } from '../../engine/code/uses.js';
import { EFFECTS } from '../../engine/effects/effects.js';
import { type ExportPath, type Key, type Operation, traitsOf } from '../../engine/model/operation.js';
import type { HintedTest } from '../../engine/model/print-hints.js';
import { HANDLER_INPUTS, HTTP_METHODS, isRequest, requestOf, WEB_FRAMEWORKS } from '../../engine/model/request.js';
import type { Sequence } from '../../engine/model/sequence.js';
import type { Assertion } from '../../engine/model/test-case.js';
import { BYTES_TYPES, type CallbackBody, type Value, WAYS_TO_ANSWER, WEB_TYPES } from '../../engine/model/value.js';
import { isSettable } from '../../engine/model/variables.js';

/*
 * Schemas for what `decode` gives of stored text. Whatever passes prints as harmless code: all that a printer
 * writes unquoted is a number or one of a fixed list, and unknown fields are dropped.
 * Loading zod is slow, so import this module on demand.
 */

const MOST_PARAMETERS = 32;
const MOST_REPEATS = 1_000_000;

const flag = z.literal(true).optional();
const index = z.int().nonnegative();
const number = z.custom<number>((data) => typeof data === 'number');
const primitive = z.union([z.string(), number, z.boolean(), z.bigint(), z.null(), z.undefined()]);
const tagged = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  z.object({ kind: z.literal(kind), ...shape });

/** A path that cannot leave the folder that it is joined to. */
const innerPath = z
  .string()
  .refine((text) => !/^[\\/]|^[a-z]:|\0|(^|[\\/])\.\.[. ]*([\\/]|$)/i.test(text), 'leaves its folder');
const globalName = z.string().regex(/^[A-Z][\w$]*$/);

const key: z.ZodType<Key> = z.union([
  z.string(),
  z.object({ wellKnown: z.string().regex(/^[A-Za-z]+$/) }),
  z.object({ registered: z.string() }),
]);
// A module is only ever looked up among the project's entries.
const exportPath: z.ZodType<ExportPath> = z.object({ module: z.string(), path: z.array(key) });

const value: z.ZodType<Value> = z.lazy(() => z.union([primitive, node]));
const items = z.array(value);
const entries = z.array(z.tuple([key, value]));

/** The codec leaves out a property that is undefined. */
export const orUndefined = <T>(schema: z.ZodType<T>) => schema.optional().transform((given) => given);

const callbackBody: z.ZodType<CallbackBody> = z.discriminatedUnion('does', [
  z.object({ does: z.literal('return'), value: orUndefined(value) }),
  z.object({ does: z.literal('throw'), message: z.string() }),
  z.object({ does: z.literal('echo'), position: index.max(MOST_PARAMETERS) }),
  z.object({ does: z.literal('collect'), count: index.max(MOST_PARAMETERS) }),
  z.object({ does: z.literal('combine'), operator: z.enum(['+', '-', '<', '>', '===']) }),
  z.object({
    does: z.literal('apply'),
    operator: z.enum(['+', '*', '<', '>', '===']),
    operand: orUndefined(primitive),
  }),
  z.object({ does: z.literal('reply'), values: items }),
  z.object({ does: z.literal('construct') }),
  z.object({
    does: z.literal('answer'),
    answers: z.array(z.object({ how: z.enum(WAYS_TO_ANSWER), values: items, at: index.optional() })),
  }),
]);

const node = z.discriminatedUnion('kind', [
  tagged('ref', { index }),
  tagged('export', { of: exportPath, or: z.array(z.string()).optional() }),
  tagged('symbol', { name: z.string() }),
  tagged('array', { items }),
  tagged('object', { entries, bare: flag }),
  tagged('map', { entries: z.array(z.tuple([value, value])) }),
  tagged('set', { items }),
  tagged('date', { time: number }),
  tagged('regexp', { source: z.string(), flags: z.string().regex(/^[dgimsuvy]*$/) }),
  tagged('bytes', {
    type: z.enum(BYTES_TYPES),
    items: z.array(number),
  }),
  tagged('error', {
    type: z.enum(['Error', 'TypeError', 'RangeError']),
    message: z.string(),
    entries: entries.optional(),
  }),
  tagged('promise', { value: orUndefined(value) }),
  tagged('web', { type: z.enum(WEB_TYPES), items }),
  tagged('url', { href: z.string() }),
  tagged('signal', { aborted: z.boolean() }),
  tagged('emitter', { entries: entries.optional(), events: entries.optional() }),
  tagged('stream', { items, writable: flag }),
  tagged('iterator', { items, async: flag }),
  tagged('file', { name: innerPath, content: z.string().optional() }),
  tagged('callback', { body: callbackBody, async: flag }),
  tagged('done', {}),
]);

export const valueSchema = value;
export const primitiveSchema = primitive;

const named = { id: z.string(), owner: z.string() };

const place = z.discriminatedUnion('in', [
  z.object({ in: z.literal('export'), of: exportPath, key: z.string() }),
  z.object({ in: z.literal('global'), key: z.literal('fetch') }),
  z.object({ in: z.literal('module'), module: z.string(), member: z.string() }),
]);
const request = {
  ...named,
  method: z.enum(HTTP_METHODS),
  path: z.string().startsWith('/'),
  secret: z.union([z.object({ text: z.string() }), z.object({ variable: z.string() })]).optional(),
};

const operationSchema: z.ZodType<Operation> = z.discriminatedUnion('kind', [
  z.object({
    ...named,
    kind: z.enum(['call', 'construct', 'subclass', 'read', 'assign', 'server', 'command']),
    of: exportPath,
  }),
  z.object({ ...named, kind: z.enum(['method', 'get', 'set']), key }),
  z.object({ ...named, kind: z.enum(['await', 'event', 'wait', 'value', 'mount', 'output']) }),
  tagged('route', { ...request, framework: z.enum(WEB_FRAMEWORKS) }),
  tagged('handler', { ...request, of: exportPath, takes: z.enum(HANDLER_INPUTS) }),
  tagged('environment', { ...named, name: z.string().refine(isSettable, 'is no variable that a test may set') }),
  tagged('double', { ...named, place }),
  tagged('invoke', { ...named, constructs: flag }),
  tagged('iterate', { ...named, async: flag }),
]);

const statement = z
  .object({
    operation: operationSchema,
    receiver: index.optional(),
    args: items,
    held: flag,
    repeat: index.max(MOST_REPEATS).optional(),
  })
  .refine(({ operation, receiver }) => receiver !== undefined || !traitsOf(operation).hasReceiver, 'has no receiver')
  .refine(({ operation, args }) => !isRequest(operation) || requestOf(operation, args) !== undefined, 'is no request')
  .refine((own) => nodesIn(own.args, 'done').length === Number(takesDone(own)), 'has a misplaced done callback');

export const sequenceSchema: z.ZodType<Sequence> = z
  .array(statement)
  .refine(
    (sequence) => sequence.every((own, at) => usesOf(own).every((use) => use.index < at)),
    'uses a result before it is made',
  );

const access = z.discriminatedUnion('kind', [
  tagged('field', { key: z.union([key, z.int()]) }),
  tagged('call', { key }),
  tagged('keyed', { of: exportPath }),
  tagged('slice', { start: z.int(), end: z.int().optional() }),
  z.object({ kind: z.enum(['spread', 'fields', 'calls', 'content', 'text']) }),
]);

const assertion: z.ZodType<Assertion> = z.object({
  observation: z.object({ root: index, path: z.array(access) }),
  expected: z.discriminatedUnion('kind', [
    tagged('equal', { value: orUndefined(value) }),
    tagged('close', { value: number }),
    z.object({ kind: z.enum(['same', 'distinct']), index }),
    tagged('instance', { of: z.union([exportPath, globalName]) }),
    tagged('matches', { source: z.string() }),
    tagged('typeof', { type: z.string() }),
  ]),
});

/** The fields that say what a test or a finding pins down. */
export const pinning = {
  effects: z.array(z.enum(Object.keys(EFFECTS))).optional(),
  localTime: flag,
  utc: flag,
};

/** Format 1 may have a flag for each effect, in the place of `effects`. */
export function withEffectList(stored: unknown): unknown {
  const effects = ['clock', 'random', 'prints'].filter((name) => Object(stored)[name] === true);
  return effects.length > 0 ? { ...Object(stored), effects } : stored;
}

export const stepsSchema = z.array(
  z.object({
    type: z.string(),
    parameters: z.array(z.string()),
    awaited: flag,
    branded: z.array(index).optional(),
    ticks: z.array(z.number().nonnegative()).optional(),
  }),
);

const testCase: z.ZodType<HintedTest> = z
  .object({
    sequence: sequenceSchema,
    steps: stepsSchema,
    focus: index,
    file: z.string(),
    throws: z
      .object({
        global: globalName.optional(),
        exported: exportPath.optional(),
        message: z.string().optional(),
        name: z.string().optional(),
        code: z.union([z.string(), number]).optional(),
        fields: z.array(z.tuple([key, value])).optional(),
        value: value.optional(),
      })
      .optional(),
    assertions: z.array(assertion),
    isolation: z.enum(['restore', 'fresh']).optional(),
    ...pinning,
    chaining: flag,
    untabled: flag,
    when: z.string().optional(),
    partial: z.array(z.int().nonnegative()).optional(),
  })
  .refine(({ sequence, steps }) => steps.length === sequence.length, 'needs one step for each statement')
  .refine(
    ({ sequence, focus, assertions }) => [focus, ...observedBy(assertions)].every((at) => at < sequence.length),
    'refers to a statement that is not there',
  );

export const testCaseSchema = z.preprocess(withEffectList, testCase);
