import jsTokens from 'js-tokens';
import { isScript } from '../compile/format.js';
import { inventInPlace } from './invent.js';
import { alwaysNamesSecret, isSecret, looksRandom, passwordIn } from './names.js';

/** A string in a file, and the name that it stands under, if any. */
interface Entry {
  readonly name: string;
  readonly value: string;
  readonly start: number;
}

const MAY_HOLD_SECRET = /pass|pwd|secret|credential|pepper|auth|dsn|webhook|key|token|salt|:\/\/\S*@/i;
const SETTINGS = /\.(ya?ml|toml|ini|cfg|conf|properties|env)$|(^|[\\/])\.(env[^\\/]*|\w+rc)$/i;
const SETTING = /^[ \t-]*(?:export )?["']?([\w.-]+)["']?[ \t]*[:=][ \t]*(?:"(.*?)"|'(.*?)'|([^\s#|>&*[{]\S*))/dgm;
/** What may lie between a name and its value: `a: 'x'`, `a = env.A || 'x'`, `a === 'x'`, `a: ['x', 'y']`. */
const BINDS = /^\]?(:|={1,3}|!==?|\|\|=?|\?\?=?)(\[,*)?$/;

/** The text of code or data with a stand-in for each secret in it. Every position stays as it was. */
export function maskSecrets(file: string, text: string): string {
  if (!MAY_HOLD_SECRET.test(text)) return text;
  const isCode = isScript(file) || /\.json[c5]?$/i.test(file);
  const entries = isCode ? stringsIn(text) : SETTINGS.test(file) ? settingsIn(text) : [];
  const secrets = secretsAmong(entries);
  if (secrets.length === 0) return text;
  const standIns = new Map<string, string>();
  let masked = text;
  for (const { name, value, start } of secrets) {
    if (!standIns.has(value)) standIns.set(value, inventInPlace(`${standIns.size} ${name}`, value));
    masked = masked.slice(0, start) + standIns.get(value) + masked.slice(start + value.length);
  }
  // It may stand in a longer string or a comment too. A plain word could also be a name in the code.
  for (const [value, standIn] of standIns) {
    if (value.length >= 6 && /^\w.*\w$/.test(value) && !/^([a-z_.]+|\d+)$/i.test(value))
      masked = masked.replaceAll(value, standIn);
  }
  return masked;
}

function secretsAmong(entries: readonly Entry[]): Entry[] {
  // Where one `token` is a plain word, the others are kinds of token too.
  const kinds = new Set(entries.filter(({ value }) => /^[a-z_.]+$/i.test(value)).map(({ name }) => name));
  return entries.flatMap((entry) => {
    const { name, value, start } = entry;
    if (isSecret(name, value) && (!kinds.has(name) || alwaysNamesSecret(name) || looksRandom(value))) return [entry];
    const password = passwordIn(value);
    return password ? [{ name, value: password, start: start + value.indexOf(`:${password}@`) + 1 }] : [];
  });
}

function stringsIn(text: string): Entry[] {
  const entries: Entry[] = [];
  let name = '';
  let between = '';
  let end = 0;
  for (const token of jsTokens(text)) {
    const start = end;
    end += token.value.length;
    if (/Comment|WhiteSpace|LineTerminator/.test(token.type)) continue;
    if ((token.type === 'StringLiteral' || token.type === 'NoSubstitutionTemplate') && token.closed) {
      const value = token.value.slice(1, -1);
      const isBound = BINDS.test(between);
      entries.push({ name: isBound ? name : '', value, start: start + 1 });
      if (!isBound || !between.includes('[')) [name, between] = [value, ''];
    } else if (token.type === 'IdentifierName' || token.type === 'PrivateIdentifier') {
      [name, between] = token.value === 'string' && between === ':' ? [name, ''] : [token.value, ''];
    } else {
      between = (between + token.value).replace(/,+$/, ',').slice(0, 8);
    }
  }
  return entries;
}

function settingsIn(text: string): Entry[] {
  return Array.from(text.matchAll(SETTING), (match) => {
    const group = [2, 3, 4].find((index) => match[index] !== undefined)!;
    return { name: match[1]!, value: match[group]!, start: match.indices![group]![0] };
  });
}
