import { WEB_TYPES } from '../../engine/model/value.js';

const STREAMS = ['Stream', 'Readable', 'Writable', 'Duplex', 'Transform', 'PassThrough'];

const shell = (name: string) => `class ${name}<T = unknown> { private is${name}: T }`;

const MODULES = {
  events: `${shell('EventEmitter')} namespace EventEmitter { export { EventEmitter } } export = EventEmitter;`,
  stream: STREAMS.map((name) => `export ${shell(name)}`).join(' '),
  buffer: `export ${shell('Buffer')}`,
  url: `export ${shell('URL')} export ${shell('URLSearchParams')}`,
  fs: `export ${shell('PathLike')} export ${shell('ReadStream')} export ${shell('WriteStream')}`,
};

/**
 * Stands in for Node's and the browser's declarations, which take seconds to load. The engine knows these
 * types by name, so they only have to exist: an unknown name would turn a whole union into `any`.
 */
export const AMBIENT = [
  ...['Buffer', 'URL', 'AbortSignal', 'BigInt64Array', 'BigUint64Array', ...WEB_TYPES].map(
    (name) => `declare ${shell(name)}`,
  ),
  `type BufferEncoding = 'utf8' | 'ascii' | 'latin1' | 'hex' | 'base64' | 'utf16le';`,
  `declare namespace NodeJS { ${['ReadableStream', 'WritableStream', 'ReadStream', 'WriteStream', 'EventEmitter', 'ErrnoException', 'TypedArray'].map(shell).join(' ')} }`,
  ...Object.entries(MODULES).flatMap(([name, body]) =>
    [name, `node:${name}`].map((specifier) => `declare module '${specifier}' { ${body} }`),
  ),
].join('\n');
