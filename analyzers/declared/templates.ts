import type * as TS from 'typescript';
import type { Type } from '../../engine/model/type.js';
import { ts } from './compiler.js';

/** A template literal type as a string with a pattern. */
export function templateOf({ texts, types }: TS.TemplateLiteralType): Type {
  const isNumeric = types.map(({ flags }) => (flags & (ts.TypeFlags.NumberLike | ts.TypeFlags.BigIntLike)) !== 0);
  const filled = (parts: readonly string[], number: string, text: string) =>
    parts.map((part, at) => part + (at === types.length ? '' : isNumeric[at] ? number : text)).join('');
  const escaped = texts.map((text) => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
  return {
    kind: 'string',
    template: { source: `^${filled(escaped, '-?\\d+(?:\\.\\d+)?', '.*')}$`, example: filled(texts, '42', 'foo') },
  };
}
