import type { FunctionFacts } from '../model/facts.js';
import { type HandlerInput, HTTP_METHODS, type HttpMethod } from '../model/request.js';
import type { Type } from '../model/type.js';
import type { Exported } from './exported.js';
import type { MethodPool } from './method-pool.js';
import { requestSignature } from './request-signature.js';

const OF_EVENTS = /^(pathParameters|queryStringParameters|httpMethod|requestContext|rawPath)$/;
const OF_REQUESTS = /^(url|method|headers|json|text|formData|body|clone|signal|nextUrl)$/;

/** If an exported function answers a `Request` or an API Gateway event, adds its operations and says so. */
export function addHandler(pool: MethodPool, { of, name, descriptor }: Exported, id: string): boolean {
  const { knowledge, probes, context } = pool;
  const fn = probes.functionOf(descriptor.value);
  const facts = knowledge.factsOf(fn);
  const [first, second] = facts?.parameters ?? [];
  const read = fieldsOf(first?.used);
  const takes = facts && inputOf(pool, facts, name, [...read.keys()]);
  if (!takes) return false;

  const isEvent = takes.endsWith('event');
  const used = isEvent
    ? [read.get('pathParameters'), read.get('queryStringParameters'), undefined]
    : [fieldsOf(second?.used).get('params')];
  const filed = pathOf(knowledge.targets[fn]?.file ?? of.module);
  const path = filed ?? (['url', 'path', 'rawPath', 'nextUrl'].some((key) => read.has(key)) ? '/*' : '/');
  const asksMethod = read.has('method') || read.has('httpMethod') || fieldsOf(read.get('requestContext')).has('http');
  const usual: HttpMethod = ['json', 'text', 'body'].some((key) => read.has(key)) ? 'POST' : 'GET';
  const named = HTTP_METHODS.filter((method) => method === name);
  const methods = named.length > 0 ? named : asksMethod ? HTTP_METHODS : [usual];
  for (const method of methods) {
    const isRoute = named.length > 0 && filed !== undefined && !pool.get(`${method} ${path}`);
    const own = isRoute ? `${method} ${path}` : methods.length > 1 ? `${id} (${method})` : id;
    pool.add({
      operation: { kind: 'handler', of, takes, method, path, id: own, owner: '' },
      name: '',
      live: descriptor.value,
      signature: requestSignature(context, { method, path }, used),
    });
  }
  return true;
}

function inputOf(
  { knowledge }: MethodPool,
  facts: FunctionFacts,
  name: string,
  read: string[],
): HandlerInput | undefined {
  const [first, second] = facts.parameters;
  const answersWithStatus = fieldsOf(facts.returns).has('statusCode');
  if (read.some((key) => OF_EVENTS.test(key)) || (first?.name === 'event' && read.includes('body'))) {
    // A function that only takes an event apart is tested as any other.
    if (!answersWithStatus && !/handler|^main$/i.test(name)) return undefined;
    return fieldsOf(fieldsOf(first?.used).get('requestContext')).has('authorizer') ? 'authorized event' : 'event';
  }
  const makesResponses = knowledge.facts.platform.some((used) => /^(Response|dependency:next)$/.test(used));
  const isNamedSo = /^(GET|POST|PUT|PATCH|DELETE)$/.test(name);
  const takesRequest = /^_?req(uest)?$/.test(first?.name ?? '') && !/^_?(res|reply)/.test(second?.name ?? '');
  const isHandler = isNamedSo || (takesRequest && /^(fetch|default|middleware)$|handle/i.test(name));
  if (!makesResponses || !isHandler || !read.every((key) => OF_REQUESTS.test(key))) return undefined;
  return read.includes('nextUrl') ? 'next request' : 'request';
}

/** Where folders are routes, `app/api/notes/[id]/route.ts` serves `/api/notes/:id`. */
function pathOf(file: string): string | undefined {
  const [, folders] = /(?:^|\/)(?:app|routes)((?:\/[^/]+)*)\/(?:route|\+server)\.\w+$/.exec(file) ?? [];
  const path = folders?.replace(/\/\([^/]*\)/g, '').replace(/\[+\.*(\w+)\]+/g, ':$1');
  return path === '' ? '/' : path;
}

function fieldsOf(type: Type | undefined): Map<string, Type> {
  if (type?.kind === 'builtin' && type.name === 'Promise') return fieldsOf(type.of?.[0]);
  if (type?.kind === 'union') return new Map(type.of.flatMap((member) => [...fieldsOf(member)]));
  return new Map(type?.kind === 'object' ? type.fields.map((field) => [field.name, field.type]) : []);
}
