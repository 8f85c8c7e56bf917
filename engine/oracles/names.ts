import type { Method } from '../catalog/method.js';

// Names decide which laws are tried first, and how much evidence they need. They never make a finding by themselves.

const PRINTS =
  /^(to|as|format|stringify|seriali[sz]e|encode|dump|print|escape|quote|pack|compress|deflate|flatten|marshal|generate|build|write)$/;
const PARSES =
  /^(parse|from|deseriali[sz]e|decode|load|read|unescape|unquote|unpack|decompress|inflate|unflatten|unmarshal|tokeni[sz]e|lex|compile)$/;
const CHANGES =
  /^(set|unset|assign|merge|extend|mixin|defaults|\w*push\w*|pop\w*|shift|unshift|add|append|prepend|insert|put|remove|delete|del|clear|reset|empty|ensure|\w*sort|shuffle|reverse|swap|fill|write|apply|patch|update|mutate|place|into|register|define|use|config|configure|init|install|enable|disable|next|take|move|pull|splice|replace|attach|freeze|heap\w+|select)$/;

/** The last part of an operation's id: `push` for `Queue#push`, `rgb` for `colour.get.rgb`. */
export function nameOf({ operation }: Method): string {
  return operation.id.slice(Math.max(operation.id.lastIndexOf('#'), operation.id.lastIndexOf('.')) + 1);
}

export function wordsIn(name: string): string[] {
  const words = name.split(/[^A-Za-z\d]+|(?<=[a-z\d])(?=[A-Z])|(?=[A-Z][a-z])/);
  return words.filter(Boolean).map((word) => word.toLowerCase());
}

export const hasWord = (method: Method, word: RegExp): boolean => wordsIn(nameOf(method)).some((own) => word.test(own));

export const isNamedParser = (method: Method): boolean => hasWord(method, PARSES);
export const isNamedPrinter = (method: Method): boolean => hasWord(method, PRINTS) && !isNamedParser(method);
export const isNamedChanger = (method: Method): boolean => hasWord(method, CHANGES);

/** Whether the rest of one's name is part of the other's, as with `stringifyUrlParts` and `parseUrl`. */
export function isOneNotation(printer: Method, parser: Method): boolean {
  const restOf = ({ operation }: Method) =>
    wordsIn(operation.id).filter((word) => !PRINTS.test(word) && !PARSES.test(word));
  const [shorter, longer] = [restOf(printer), restOf(parser)].sort((a, b) => a.length - b.length);
  return shorter!.every((word) => longer!.includes(word));
}

/** How many words the ids of two operations have in common. */
export function sharedWords(one: Method, other: Method): number {
  const words = wordsIn(one.operation.id);
  return wordsIn(other.operation.id).filter((word) => words.includes(word)).length;
}
