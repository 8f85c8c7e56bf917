import type { Field, Type } from '../model/type.js';
import type { WebType } from '../model/value.js';

const TEXT: Type = { kind: 'string' };
const optional = (name: string, type: Type = TEXT): Field => ({ name, type, optional: true });
const oneOf = (...values: (string | number)[]): Type => ({
  kind: 'union',
  of: values.map((value) => ({ kind: 'literal', value })),
});

const HEADERS: Type = {
  kind: 'object',
  fields: ['authorization', 'content-type', 'accept', 'cookie'].map((name) => optional(name)),
  index: TEXT,
};

/** The parameters of the constructors of the web's classes. */
export const WEB_ARGUMENTS: Readonly<Record<WebType, readonly (readonly [name: string, type: Type])[]>> = {
  Blob: [['text', { kind: 'array', of: TEXT }]],
  Headers: [['headers', HEADERS]],
  Request: [
    ['url', TEXT],
    [
      'init',
      {
        kind: 'object',
        fields: [optional('method', oneOf('GET', 'POST', 'DELETE')), optional('headers', HEADERS), optional('body')],
      },
    ],
  ],
  Response: [
    ['body', TEXT],
    ['init', { kind: 'object', fields: [optional('status', { kind: 'number' }), optional('headers', HEADERS)] }],
  ],
  URLSearchParams: [['params', { kind: 'object', fields: [], index: TEXT }]],
};

export const isWebType = (kind: string): kind is WebType => Object.hasOwn(WEB_ARGUMENTS, kind);
