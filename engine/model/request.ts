import type { ExportPath, Operation } from './operation.js';
import { isNode, type Value } from './value.js';

export const HTTP_METHODS = ['GET', 'POST', 'PUT', 'PATCH', 'DELETE'] as const;
export type HttpMethod = (typeof HTTP_METHODS)[number];

/** What a request is sent to. `node` is anything else that a server can hand a request to. */
export const WEB_FRAMEWORKS = ['express', 'koa', 'fastify', 'node'] as const;
export type WebFramework = (typeof WEB_FRAMEWORKS)[number];

/** A `Request`; one with a `nextUrl` too; an API Gateway event; one whose authorizer has read the token already. */
export const HANDLER_INPUTS = ['request', 'next request', 'event', 'authorized event'] as const;
export type HandlerInput = (typeof HANDLER_INPUTS)[number];

/** The key of a JSON Web Token: the text itself, or the environment variable that holds it. */
export type Secret = { readonly text: string } | { readonly variable: string };

/**
 * Its arguments are objects: the parameters of the path, the query, the headers and, unless the method has none, the
 * JSON body. An object in the place of a header's value stands for a token with those claims.
 */
export type RequestOperation = {
  readonly method: HttpMethod;
  /** With `:name` for a parameter, and `*` for one that may span segments. */
  readonly path: string;
  readonly secret?: Secret;
} & (
  | /** Sends a request through the app that is its receiver. */
  { readonly kind: 'route'; readonly framework: WebFramework }
  /** Calls a function that answers requests. */
  | { readonly kind: 'handler'; readonly of: ExportPath; readonly takes: HandlerInput }
);

export const Part = { params: 0, query: 1, headers: 2, body: 3 } as const;

/** Signs tokens until the code has shown which key it checks them with. */
export const WRONG_SECRET: Secret = { text: 'not the secret' };
export const ORIGIN = 'http://localhost';

export type Fields = readonly (readonly [name: string, value: Value])[];

export interface HttpRequest {
  /** The path and the query, encoded. */
  readonly url: string;
  readonly params: Fields;
  readonly query: Fields;
  readonly headers: Fields;
  readonly body?: Value;
}

export const isRequest = (operation: Operation): operation is Operation & RequestOperation =>
  operation.kind === 'route' || operation.kind === 'handler';

export const hasBody = (method: HttpMethod): boolean => method !== 'GET' && method !== 'DELETE';

const PARAMETER = /:(\w+)|\*/g;
/** Those that the client or the connection sets, or that would change how the body is read. */
const NOT_FOR_TESTS = /^(host|connection|upgrade|expect|content-(type|length|encoding)|(transfer|accept)-encoding)$/;

export const parametersIn = (path: string): string[] => [...path.matchAll(PARAMETER)].map(([all, name]) => name ?? all);

export const isSettableHeader = (name: string): boolean => /^[a-z][a-z\d_-]*$/.test(name) && !NOT_FOR_TESTS.test(name);

/** Undefined if no client could send it. */
export function requestOf({ method, path }: RequestOperation, args: readonly Value[]): HttpRequest | undefined {
  const params = fieldsOf(args[Part.params], isText);
  const query = fieldsOf(args[Part.query], isText);
  const headers = fieldsOf(args[Part.headers], (value) => isHeaderText(value) || fieldsOf(value, isJson) !== undefined);
  const body = hasBody(method) ? args[Part.body] : undefined;
  if (!params || !query || !headers?.every(([name]) => isSettableHeader(name))) return undefined;
  if (hasBody(method) && !(isNode(body) && isJson(body))) return undefined;

  const given = new Map(params.map(([name, value]) => [name, String(value)]));
  if (parametersIn(path).some((name) => name !== '*' && !given.get(name))) return undefined;
  const filled = path.replace(PARAMETER, (_, name?: string) =>
    name
      ? encodeURIComponent(given.get(name)!)
      : (given.get('*') ?? '').replace(/^\/+/, '').split('/').map(encodeURIComponent).join('/'),
  );
  // Clients take such segments out before they send the path.
  if (/\/\.\.?(\/|$)/.test(filled)) return undefined;
  const search = query.map((pair) => pair.map((part) => encodeURIComponent(String(part))).join('=')).join('&');
  const asText = (fields: Fields): Fields =>
    fields.map(([name, value]) => [name, isNode(value) ? value : String(value)]);
  const url = search ? `${filled}?${search}` : filled;
  return { url, params: asText(params), query: asText(query), headers: asText(headers), body };
}

/** What comes before the token in a header of this name. */
export const schemeOf = (header: string): string => (header === 'authorization' ? 'Bearer ' : '');

function fieldsOf(value: Value, fits: (item: Value) => boolean): Fields | undefined {
  if (!isNode(value) || value.kind !== 'object' || value.bare) return undefined;
  const isFit = value.entries.every(([key, item]) => isName(key) && fits(item));
  return isFit ? (value.entries as Fields) : undefined;
}

const isName = (key: unknown): boolean => typeof key === 'string' && key !== '__proto__' && isText(key);

function isText(value: Value): boolean {
  return typeof value === 'string' ? !/\p{Cs}/u.test(value) : typeof value === 'boolean' || Number.isFinite(value);
}

const isHeaderText = (value: Value): boolean => isText(value) && /^[!-~]([ -~]*[!-~])?$/.test(String(value));

function isJson(value: Value): boolean {
  if (!isNode(value)) return value === null || isText(value);
  return value.kind === 'array' ? value.items.every(isJson) : fieldsOf(value, isJson) !== undefined;
}
