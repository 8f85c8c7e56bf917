import { takesContext } from '../execute/requests.js';
import {
  type Fields,
  type HttpRequest,
  ORIGIN,
  type RequestOperation,
  requestOf,
  schemeOf,
  WRONG_SECRET,
} from '../model/request.js';
import type { Statement } from '../model/sequence.js';
import { isNode, type Value } from '../model/value.js';
import { printKey, printMember, printString } from './literals.js';
import { printValue, type Surroundings } from './values.js';

type Options = Readonly<Record<string, string | undefined>>;

/** `{ a: 1 }` for the options that are given; undefined if none is. */
function printOptions(options: Options): string | undefined {
  const given = Object.entries(options).filter(([, code]) => code !== undefined);
  return given.length > 0 ? `{ ${given.map(([key, code]) => `${printKey(key)}: ${code}`).join(', ')} }` : undefined;
}

const printCall = (callee: string, ...args: (string | undefined)[]) => `${callee}(${args.filter(Boolean).join(', ')})`;

/** A request, sent as the project's own tests would send it. `app` is the code of the receiver. */
export function printRequest(operation: RequestOperation, args: readonly Value[], app: string, around: Surroundings) {
  const { scope } = around;
  const request = requestOf(operation, args)!;
  const { method } = operation;
  const body = request.body === undefined ? undefined : printValue(request.body, around);
  if (operation.kind === 'handler') return printHandler(operation, request, body, around);

  const url = printString(request.url);
  const headers = printHeaders(request.headers, operation, around);
  if (operation.framework === 'fastify')
    return scope.helper('inject', app, printOptions({ method: printString(method), url, headers, payload: body })!);
  if (!scope.hasPackage('supertest'))
    return printCall(
      `${scope.world()}.request`,
      app,
      printString(`${method} ${request.url}`),
      printOptions({ headers, body }),
    );
  const listener = operation.framework === 'koa' ? `${app}.callback()` : app;
  const call = `${scope.imported('supertest')}(${listener}).${method.toLowerCase()}(${url})`;
  return call + (headers ? `.set(${headers})` : '') + (body ? `.send(${body})` : '');
}

function printHandler(
  operation: RequestOperation & { kind: 'handler' },
  request: HttpRequest,
  body: string | undefined,
  around: Surroundings,
): string {
  const { scope } = around;
  const { method, takes } = operation;
  const handler = scope.exported(operation.of);
  const record = (fields: Fields) =>
    printOptions(Object.fromEntries(fields.map(([name, value]) => [name, printValue(value, around)])));
  if (takes.endsWith('event')) {
    const isClaims = ([, value]: Fields[number]) => takes === 'authorized event' && isNode(value);
    const [, claims] = request.headers.findLast(isClaims) ?? [];
    const headers = request.headers.filter((header) => !isClaims(header));
    const options = printOptions({
      pathParameters: record(request.params.filter(([name]) => name !== '*')),
      queryStringParameters: record(request.query),
      headers: printHeaders(headers, operation, around),
      claims: claims === undefined ? undefined : printValue(claims, around),
      body,
    });
    const line = printString(`${method} ${request.url.split('?')[0]}`);
    return scope.helper('sendEvent', handler, line, ...(options ? [options] : []));
  }
  const init = printOptions({
    method: method === 'GET' ? undefined : printString(method),
    headers: printHeaders(request.headers, operation, around),
    body: body && `JSON.stringify(${body})`,
  });
  const plain = printCall('new Request', printString(ORIGIN + request.url), init);
  const sent = takes === 'next request' ? scope.helper('withNextUrl', plain) : plain;
  const context = takesContext(request) ? [`{ params: ${record(request.params)} }`] : [];
  return scope.helper('responseOf', handler, sent, ...context);
}

function printHeaders(headers: Fields, { secret = WRONG_SECRET }: RequestOperation, around: Surroundings) {
  const key = 'text' in secret ? printString(secret.text) : `process.env${printMember(secret.variable)}`;
  const print = (name: string, value: Value) => {
    if (!isNode(value)) return printValue(value, around);
    const token = around.scope.helper('tokenFor', printValue(value, around), key);
    return schemeOf(name) ? `\`${schemeOf(name)}\${${token}}\`` : token;
  };
  return printOptions(Object.fromEntries(headers.map(([name, value]) => [name, print(name, value)])));
}

/** A run of a script. `delays` are the moves of the fake clock that it waits for. */
export function printCommand({ operation, args }: Statement, delays: readonly string[], around: Surroundings): string {
  const { scope } = around;
  const { specifier, format } = scope.script('of' in operation ? operation.of.module : '');
  const options = printOptions({
    input: args[1] === '' ? undefined : printValue(args[1], around),
    wait: delays.length > 0 ? `() => ${scope.helper('advanceClock', ...delays)}` : undefined,
  });
  const parts = [printString(specifier), printValue(args[0], around), ...(options ? [options] : [])];
  return format === 'module' ? scope.helper('runModule', ...parts) : printCall(`${scope.world()}.runScript`, ...parts);
}
