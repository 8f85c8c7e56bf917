import { createHash } from 'node:crypto';
import { looksRandom } from './names.js';

/** What code checks a key by, and which is the same for all customers of a service. */
const PREFIX = /^([sprw]k_(live|test)_|sk-|whsec_|gh[opsu]_|xox[abp]-|SG\.|AKIA|AC(?=[\da-f]{32}$)|Bearer |Basic )/;

/** Stand-ins differ from name to name, so that a mix-up shows. Nothing of a value goes into them but its form. */
const digitsFor = (name: string, length: number): string =>
  createHash('shake256', { outputLength: length }).update(name).digest('hex').slice(0, length);

/** A stand-in that takes the same room in a file: as long as `value`, with the same line breaks. */
export function inventInPlace(name: string, value: string): string {
  const [prefix = ''] = PREFIX.exec(value) ?? [];
  const digits = digitsFor(name, value.length);
  const filler = /^\d+$/.test(value)
    ? digits.replace(/^0|[a-f]/g, '7')
    : /^[\da-f-]{16,}$/i.test(value)
      ? digits.replace(/./g, (digit, at) => (value[at] === '-' ? '-' : digit))
      : `${prefix}standin${digits}`;
  const padding = value.length - value.replace(/={1,2}$/, '').length;
  return value.replace(/[^\r\n]/g, (_, at) => (at < value.length - padding ? filler[at]! : '='));
}

/** A stand-in of the same kind: an address for an address, a number for a number, a key of the same length. */
export function inventText(name: string, value: string): string {
  if (/^(true|false|[01]?)$/i.test(value)) return value;
  const tag = digitsFor(name, 4);
  const [, scheme, user] = /^([a-z][a-z\d+]*):\/\/([^\s/@]*@)?/i.exec(value) ?? [];
  if (scheme) return `${scheme}://${user ? 'standin:standin@' : ''}standin.invalid/${tag}`;
  if (/^[^\s@]+@[^\s@]+\.[a-z]+$/i.test(value)) return `standin${tag}@example.com`;
  if (/^\d+$/.test(value)) return inventInPlace(name, value).replace(/^\d/, '1');
  if (/^[[{]/.test(value)) {
    try {
      return JSON.stringify(inventData(name, JSON.parse(value)));
    } catch {
      // It only begins like JSON.
    }
  }
  // The length of a password is a hint to it, while that of a key is often checked.
  return inventInPlace(name, value.length >= 16 ? value : value.padEnd(16, '.'));
}

/** The same shape with invented values. Keys stay, but for those that are data themselves, such as addresses. */
export function inventData(name: string, value: unknown): unknown {
  if (typeof value === 'string') return inventText(name, value);
  if (typeof value === 'number') return Number(inventText(name, Math.abs(value).toFixed(0).slice(0, 15)));
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.slice(0, 3).map((item, index) => inventData(`${name}.${index}`, item));
  return Object.fromEntries(
    Object.entries(value)
      .filter(([key]) => /^[a-z_$][a-z_$-]*\d{0,3}[a-z_$-]*$/i.test(key) && !looksRandom(key))
      .slice(0, 200)
      .map(([key, item]) => [key, inventData(`${name}.${key}`, item)]),
  );
}
