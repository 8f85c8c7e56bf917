import type { HttpMethod, WebFramework } from './request.js';

/** What the sandbox knows of web frameworks. No server ever listens: requests are handed over in memory. */
export interface Web {
  /** Undefined unless `value` is an app, a router or a server. */
  serviceOf(value: unknown): Service | undefined;
  /** Lets an app that a call has made register its routes, if it does so only when it starts. */
  start(value: unknown): void;
  /** A new app that parses JSON and holds only this router. */
  mount(router: unknown): unknown;
  send(app: unknown, line: string, options: RequestOptions): Promise<HttpResponse>;
  /** What was passed to error handlers in this sequence. */
  readonly errors: readonly unknown[];
  /** The keys with which the signatures of tokens were computed in this sequence. */
  readonly keys: readonly string[];
}

export interface Service {
  /** A `router` is Express's, and answers only once it is mounted. */
  readonly framework: WebFramework | 'router';
  readonly routes: readonly Route[];
  /** The routers and apps inside it. */
  readonly parts: readonly unknown[];
}

export interface Route {
  readonly method: HttpMethod;
  readonly path: string;
  /** The statement target that declared it, or -1. */
  readonly site: number;
}

export interface RequestOptions {
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: unknown;
}

export interface HttpResponse {
  readonly status: number;
  readonly headers: Record<string, unknown>;
  readonly text: string;
  /** Parsed, if the response is JSON. */
  readonly body?: unknown;
}
