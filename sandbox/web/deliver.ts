import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import type { HttpResponse, RequestOptions } from '../../engine/model/web.js';

export interface NodeClasses {
  readonly IncomingMessage: typeof IncomingMessage;
  readonly ServerResponse: typeof ServerResponse;
  readonly Duplex: typeof Duplex;
}

/** Of an Express, Koa or Nest app, or of a server. */
async function listenerOf(given: unknown): Promise<(request: object, response: object) => unknown> {
  const app = Object(given);
  if (typeof app === 'function') return app;
  if (app.callback) return app.callback();
  await app.init?.();
  await (app.getHttpAdapter?.().getInstance() ?? app).ready?.();
  const server = app.getHttpServer?.() ?? app.server ?? app;
  return (request, response) => server.emit('request', request, response);
}

/** Hands a request such as `'POST /notes'` to an app in memory, as a server would. A body is sent as JSON. */
export async function deliver(
  node: NodeClasses,
  app: unknown,
  line: string,
  { headers, body }: RequestOptions = {},
): Promise<HttpResponse> {
  const listener = await listenerOf(app);
  const chunks: Buffer[] = [];
  const connection = new node.Duplex({
    read() {},
    write(chunk, _encoding, done) {
      chunks.push(chunk);
      done();
    },
  });
  const ignore = () => connection;
  const socket = Object.assign(connection, { remoteAddress: '127.0.0.1', setTimeout: ignore, setNoDelay: ignore });

  const [method, url] = line.split(' ');
  const json = body === undefined ? undefined : Buffer.from(JSON.stringify(body));
  const sent = {
    host: 'localhost',
    ...(json && { 'content-type': 'application/json', 'content-length': String(json.length) }),
    ...headers,
  };
  const request = Object.assign(new node.IncomingMessage(socket as unknown as Socket), {
    method,
    url,
    headers: sent,
    rawHeaders: Object.entries(sent).flat(),
    httpVersion: '1.1',
    httpVersionMajor: 1,
    httpVersionMinor: 1,
    complete: true,
  });
  if (json) request.push(json);
  request.push(null);

  const response = Object.assign(new node.ServerResponse(request), {
    sendDate: false,
    useChunkedEncodingByDefault: false,
  });
  response.assignSocket(socket as unknown as Socket);
  await new Promise((resolve) => {
    response.once('finish', resolve);
    listener(request, response);
  });
  socket.destroy();
  return parseResponse(response.statusCode, Buffer.concat(chunks).toString());
}

function parseResponse(status: number, raw: string): HttpResponse {
  const end = raw.indexOf('\r\n\r\n');
  const headers: Record<string, string | string[]> = {};
  for (const [, key, value] of raw.slice(0, end).matchAll(/^([\w-]+): (.*)/gm)) {
    const name = key!.toLowerCase();
    const values = [headers[name] ?? [], value!].flat();
    headers[name] = name === 'set-cookie' ? values : values.join(', ');
  }
  const text = raw.slice(end + 4);
  const isJson = text !== '' && /[/+]json\b/.test(String(headers['content-type']));
  return { status, headers, text, body: isJson ? JSON.parse(text) : undefined };
}
