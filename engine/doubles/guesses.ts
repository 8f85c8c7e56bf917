import { isPlainObject } from '../execute/exports.js';
import type { Entry, Value } from '../model/value.js';
import { valuesNamed } from '../slots/natural-values.js';
import type { Sketch } from './sketch.js';

const DATE: Value = { kind: 'date', time: Date.UTC(2024, 0, 1) };
/** bcrypt's cheapest hash of the first password that a test tries, so that a login can succeed. */
const HASHED = '$2a$04$abcdefghijklmnopqrstuu3b4tJYXqXwo.uoptJmL0w.cHKy2JFTq';
/** Stands for an id of the form that the project's database wants. */
const ID = 'id';
const LIST: Value = { kind: 'array', items: [] };

/** What a member or a result of this name usually is, by the first pattern that fits. */
const BY_NAME: readonly (readonly [RegExp, Value])[] = [
  [/^(stderr)$/, ''],
  [/^(stdout|output|text|exec\w*|spawn\w*)$/, 'output'],
  [/^(status|statusCode)$/, 200],
  [/^(code|exitCode)$/, 0],
  [/^(err|error|errors|signal)$/, null],
  [/^(failed|killed|timedOut|isCanceled|locked|disabled|deleted|blocked|archived|expired|revoked)$/, false],
  [/^(ok|success|exists|verify|compare|confirm|active|enabled)$|^(is|has|can|verify|compare)[A-Z]/, true],
  [/^pid$/, 7],
  [/^id$|[a-z]Id$|_id$/, ID],
  [/(count|total|length|size|amount|price|rate|balance|cents|quantity|affected|version)$|^count/i, 3],
  [/[a-z]At$|_at$|^(date|expires)$/, DATE],
  [/^(password|(password_?)?hash|hashed_?password)$/i, HASHED],
  [/^role(_?name)?$/i, 'admin'],
  [/e?mail$/i, 'ann@example.com'],
  [/(url|uri|href)$/i, 'https://example.com/a'],
  [/^(find|all|list|rows|items|toArray|aggregate)$|(Many|All|List)$/, LIST],
];

const TEXT_KEYS = /^(toString|trim\w*|split|replace\w*|match\w*|(starts|ends)With|to\w+Case|substr\w*|charAt|pad\w+)$/;
const ARRAY_KEYS = /^(\d+|length|map|forEach|some|every|reduce|flatMap|flat|findIndex|slice|includes|indexOf|at)$/;
/** A query builder has these too. */
const LOADED_ARRAY_KEYS = /^(filter|find|join|sort|concat|push|pop|shift|reverse)$/;

/** The form of a new value once the code has read `key` of it. */
export function formAskedBy(sketch: Sketch, key: string | symbol): Sketch['form'] {
  const { form, name, role } = sketch;
  if (form !== 'open') return form === 'array' && typeof key === 'string' && TEXT_KEYS.test(key) ? 'text' : form;
  if (typeof key !== 'string')
    return key === Symbol.iterator ? 'array' : key === Symbol.asyncIterator ? 'stream' : form;
  const usual = BY_NAME.find(([pattern]) => pattern.test(name))?.[1];
  if (/^(getTime|toISOString|toLocale\w*String|get(UTC)?(FullYear|Month|Date))$/.test(key)) return 'date';
  if (key === 'toFixed') return 'number';
  if (TEXT_KEYS.test(key) || (typeof usual === 'string' && usual !== ID && key in String.prototype)) return 'text';
  const isLoaded = role === 'settled' || usual === LIST ? role !== 'result' : role === 'member' && /[^s]s$/.test(name);
  if (ARRAY_KEYS.test(key) || (isLoaded && LOADED_ARRAY_KEYS.test(key))) return 'array';
  return /^(then|toJSON|constructor|valueOf)$/.test(key) ? form : 'object';
}

/** The value for a sketch that has no parts. A text says where it came from, so that a mix-up shows. */
export function plainValue({ form, name, role, asked }: Sketch, id: Value): Value {
  const known = BY_NAME.find(([pattern]) => pattern.test(name));
  const usual = known?.[1] === 'output' ? outputOf(asked) : known?.[1] === ID ? id : known?.[1];
  const text = role === 'member' ? `the ${name}` : 'result';
  if (form === 'text' || form === 'json')
    return typeof usual === 'string' ? usual : typeof usual === 'number' ? String(usual) : text;
  if (form === 'number') return typeof usual === 'number' ? usual : 3;
  if (form === 'date') return DATE;
  if (known) return usual;
  return role === 'member' || /hash|token|sign|read/i.test(name) ? text : row(id, asked);
}

/** What a program prints when it is run with these words. */
function outputOf(asked: readonly unknown[] = []): string {
  const words = asked.flat().filter((word) => typeof word === 'string');
  return String(valuesNamed(/\b(version|url|email)\b/.exec(words.join(' '))?.[1] ?? '')[0] ?? 'output');
}

/** A record with the fields that the call selects, or else with an id. */
function row(id: Value, asked: readonly unknown[] = []): Value {
  const select = asked.flatMap((arg) => (isPlainObject(arg) && isPlainObject(arg.select) ? [arg.select] : []))[0] ?? {};
  const names = Object.keys(select).filter((key) => select[key] === true);
  const entries = (names.length > 0 ? names : ['id']).map((name): Entry => {
    const known = BY_NAME.find(([pattern]) => pattern.test(name));
    return [name, known ? (known[1] === ID ? id : known[1]) : `the ${name}`];
  });
  return { kind: 'object', entries };
}

/** What comes with an event on the way to success; undefined for an event that is no part of that way. */
export function eventPayload(emitter: string, event: string): [Value] | undefined {
  if (/error|abort|timeout|disconnect|^SIG/i.test(event) || emitter === 'stderr') return undefined;
  if (event === 'close' || event === 'exit') return [0];
  if (event === 'data' || event === 'line') return ['output'];
  return /^(end|finish|ready|open|connect|spawn|listening)$/.test(event) ? [undefined] : [row(7)];
}
