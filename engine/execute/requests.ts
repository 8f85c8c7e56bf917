import {
  type Fields,
  type HttpRequest,
  ORIGIN,
  type RequestOperation,
  type Secret,
  schemeOf,
  WRONG_SECRET,
} from '../model/request.js';
import { isNode } from '../model/value.js';
import type { HttpResponse } from '../model/web.js';
import type { World } from '../world.js';
import { type Builder, UNBUILDABLE } from './builder.js';
import { type Holder, isObject } from './exports.js';
import { isAccident } from './verdict.js';

type Handler = (...args: unknown[]) => unknown;

/** How the JavaScript engine words the errors that handlers most often trip over. */
const COMPLAINT =
  /Cannot (read|set) propert[^\n"<]*|Cannot destructure[^\n"<]*|[\w$.]+ is not (a function|iterable|defined)/;

const behindResponses = new WeakSet<object>();

/** Sends a request to an app, or calls a handler with it. Gives a promise of the response. */
export function sendRequest(
  world: World,
  builder: Builder,
  operation: RequestOperation,
  request: HttpRequest,
  target: unknown,
): unknown {
  const { method, secret = WRONG_SECRET } = operation;
  const body = builder.build(request.body);
  const authorizes = operation.kind === 'handler' && operation.takes === 'authorized event';
  const headers: Record<string, string> = {};
  let claims: unknown;
  for (const [name, value] of request.headers) {
    if (!isNode(value)) headers[name] = String(value);
    else if (authorizes) claims = builder.build(value);
    else headers[name] = schemeOf(name) + tokenFor(world, builder.build(value), secret);
  }
  if (operation.kind === 'route') return world.web.send(target, `${method} ${request.url}`, { headers, body });

  const handler = target as Handler;
  const record = (fields: Fields) => Object.fromEntries(fields);
  const text = body === undefined ? undefined : JSON.stringify(body);
  if (operation.takes.endsWith('request')) {
    if (typeof Request === 'undefined') throw UNBUILDABLE;
    const sent = new Request(ORIGIN + request.url, { method, headers, body: text });
    if (operation.takes === 'next request') Object.assign(sent, { nextUrl: new URL(sent.url) });
    return readResponse(async () =>
      handler(sent, ...(takesContext(request) ? [{ params: record(request.params) }] : [])),
    );
  }
  const [path] = request.url.split('?');
  const event = {
    httpMethod: method,
    path,
    rawPath: path,
    headers,
    pathParameters: record(request.params),
    queryStringParameters: record(request.query),
    body: text ?? null,
    requestContext: { http: { method, path }, authorizer: claims && { claims, jwt: { claims } } },
  };
  return (async () => handler(event, {}, () => {}))();
}

/** Whether a function from `Request` to `Response` is given the parameters of its path too. */
export const takesContext = ({ params }: HttpRequest): boolean => params.some(([name]) => name !== '*');

/** The JavaScript engine's error behind a response of status 500 or more, if it shows anywhere. */
export function accidentBehind(world: World, response: unknown, printed: string): unknown {
  const { status, statusCode = status, text, body } = (isObject(response) ? response : {}) as Holder;
  if (!(Number(statusCode) >= 500)) return undefined;
  const passedOn = world.web.errors.find((error) => isAccident(error, world.probes));
  const [message] = COMPLAINT.exec(`${text ?? body}\n${printed}`) ?? [];
  const error = passedOn ?? (message && new (message.endsWith('defined') ? ReferenceError : TypeError)(message));
  if (error) behindResponses.add(error);
  return error;
}

/** Whether the subject did not throw `error` at its caller, but answered it with a status. */
export const isBehindResponse = (error: unknown): boolean => behindResponses.has(error as object);

async function readResponse(answer: () => Promise<unknown>): Promise<HttpResponse> {
  const response = await answer();
  if (!(response instanceof Response)) throw UNBUILDABLE;
  const text = await response.text();
  const headers = Object.fromEntries(response.headers);
  const isJson = text !== '' && /[/+]json\b/.test(headers['content-type'] ?? '');
  return { status: response.status, headers, text, body: isJson ? JSON.parse(text) : undefined };
}

function tokenFor(world: World, claims: unknown, secret: Secret): string {
  const crypto = world.builtin('crypto') as typeof import('node:crypto') | undefined;
  const key = 'text' in secret ? secret.text : (world.builtin('process') as NodeJS.Process).env[secret.variable];
  if (!crypto || !key) throw UNBUILDABLE;
  const parts = [{ alg: 'HS256', typ: 'JWT' }, claims];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');
  return `${signed}.${crypto.createHmac('sha256', key).update(signed).digest('base64url')}`;
}
