import path from 'node:path';
import { isInside, readText } from '../../sandbox/paths.js';
import { createIgnored } from '../../sandbox/secrets/ignored.js';
import { inventText } from '../../sandbox/secrets/invent.js';
import type { Settings } from './settings.js';

type Values = Pick<Settings, 'env' | 'samples'>;

/** Shorter values of the user's variables, such as `1` and `en`, turn up inside other strings by chance. */
const SHORTEST_PART = 8;

/**
 * A config that is a program can pass on what only this machine has: the user's variables, or a file that git ignores.
 * Such values get stand-ins. What the config spells out stays, unless git ignores the config itself.
 */
export function withoutOutsideValues(file: string, { env, samples }: Values): Values {
  const folder = path.dirname(file);
  const text = readText(file);
  const isIgnored = createIgnored(folder)(file);
  const looksOutside = !file.endsWith('.json') && /\b(process|require|import)\b/.test(text);
  if (!isIgnored && !looksOutside) return { env, samples };
  const variables = Object.values(process.env).filter((value) => value !== undefined);

  const isSpelledOut = (value: string) =>
    !isIgnored && [JSON.stringify(value), `'${value}'`, `\`${value}\``].some((literal) => text.includes(literal));
  const isInProject = (value: string) => path.isAbsolute(value) && isInside(folder, value);
  const holdsVariable = (value: string) =>
    variables.some((variable) => variable.length >= SHORTEST_PART && value.includes(variable));

  function variable(name: string, value: string): string {
    const isOwnNumber = !isIgnored && /^\d{1,5}$/.test(value) && !variables.includes(value);
    const isMode = name === 'NODE_ENV' && /^(test|development|production)$/.test(value);
    return isSpelledOut(value) || isInProject(value) || isOwnNumber || isMode ? value : inventText(name, value);
  }

  function sample(name: string, value: unknown): unknown {
    if (typeof value === 'string')
      return holdsVariable(value) && !isSpelledOut(value) && !isInProject(value) ? inventText(name, value) : value;
    if (Array.isArray(value)) return value.map((item) => sample(name, item));
    if (typeof value !== 'object' || value === null || Object.getPrototypeOf(value) !== Object.prototype) return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, sample(key, item)]));
  }

  return {
    env: Object.fromEntries(Object.entries(env).map(([name, value]) => [name, variable(name, value)])),
    samples: sample('samples', samples) as Values['samples'],
  };
}
