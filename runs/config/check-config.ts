import { isBuiltin } from 'node:module';
import * as z from 'zod';
import { InputError } from '../input-error.js';
import { OPTION_KEYS } from './check-options.js';
import { suggest } from './suggest.js';

const byName = <T extends z.ZodType>(value: T) => z.record(z.string(), value, 'an object').default({});

const callable = z.custom((value) => typeof value === 'function', 'a function, so it needs a .js or .ts config');
const variable = z.union([z.string(), z.number(), z.boolean()], 'a string').transform(String);
const sample = z.unknown().refine(isJson, 'plain JSON data; use "factories" for anything else').pipe(z.json());
const reason = z.string('the reason, as a string').trim().min(1, 'the reason, as a string');
const packages = z
  .array(z.string().regex(/^[\w@]/, 'the name of a package, as it is imported'), 'a list of packages')
  .default([]);
const doubleRules = z
  .strictObject({ replace: packages, keep: packages })
  .refine(({ replace, keep }) => !replace.some((name) => keep.includes(name)), 'free of names that are in both lists')
  .refine(({ replace }) => !replace.some(isBuiltin), 'free of built-in modules under "replace", which need no naming');

const shape = {
  // The values of these are checked as those of the flags are.
  ...Object.fromEntries(OPTION_KEYS.map((key) => [key, z.unknown().optional()])),
  budget: z.string('a time with its unit, such as "20s"').optional(),
  env: byName(variable),
  setup: z.union([z.string().transform((file) => [file]), z.array(z.string())], 'a list of paths').default([]),
  doubles: z
    .union([z.literal(false), doubleRules], 'false, or an object with lists of packages under "replace" and "keep"')
    .optional(),
  accept: byName(reason),
  samples: byName(z.array(sample, 'a list of values')),
  factories: byName(callable),
  invariants: byName(callable),
};

const schema = z.strictObject(shape, 'an object, such as { "budget": "30s" }');

/** `shown` is the config's name in messages. */
export function checkConfig(content: unknown, shown: string): z.output<typeof schema> {
  const result = schema.safeParse(content);
  if (result.success) return result.data;

  const issue = result.error.issues[0]!;
  if (issue.code === 'unrecognized_keys') {
    const key = issue.keys[0]!;
    throw new InputError(`${shown} has an unknown key, "${key}".`, suggest(key, Object.keys(shape)));
  }
  const place = issue.path.length === 0 ? `The config in ${shown}` : `"${issue.path.join('.')}" in ${shown}`;
  throw new InputError(`${place} is not valid.`, `It must be ${issue.message}.`);
}

function isJson(value: unknown): boolean {
  try {
    // This refuses a cycle, on which the schema would recurse without end.
    JSON.stringify(value);
    return z.json().safeParse(value).success;
  } catch {
    return false;
  }
}
