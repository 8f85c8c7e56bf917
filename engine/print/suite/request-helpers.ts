import type { HelperRecipe } from '../../dialects/helper.js';

const IS_JSON = "/[/+]json\\b/.test(String(headers['content-type']))";
const SCRIPT = 'script«: string», args«: string[]», options«: { input?: string; wait?: () => unknown }» = {}';

/** The helpers of tests that send requests or run scripts. */
export const REQUEST_HELPERS: Readonly<Record<string, HelperRecipe>> = {
  inject: (scope) => ({
    comment: 'Sends a request through the app, and reads the response.',
    async: true,
    parameters: `app«: Pick<${scope.typescript ? scope.imported('fastify', 'type FastifyInstance') : ''}, 'inject'>», request«: object»`,
    body: [
      'const { statusCode: status, headers, body: text } = await app.inject(request);',
      `return { status, headers, text, body: text && ${IS_JSON} ? JSON.parse(text) : undefined };`,
    ],
  }),
  responseOf: () => ({
    comment: 'Calls a handler, and reads the response.',
    async: true,
    parameters: 'handler«: (...args: never[]) => unknown», ...args«: unknown[]»',
    body: [
      'const response = «(»await handler(...«(»args« as never[])»)«) as Response»;',
      'const headers«: Record<string, string>» = {};',
      'response.headers.forEach((value, name) => { headers[name] = value; });',
      'const text = await response.text();',
      `return { status: response.status, headers, text, body: text && ${IS_JSON} ? JSON.parse(text) : undefined };`,
    ],
  }),
  runModule: (scope, dialect) => {
    const native = '(anew«: (name: string) => string») => import(anew(script))';
    const load = dialect.loadScript?.(scope) ?? (dialect.require ? undefined : native);
    return {
      comment: 'Runs a script that is an ES module, with new copies of what it imports.',
      parameters: SCRIPT,
      body: [`return ${scope.world()}.runScript(script, args, ${load ? `{ ...options, load: ${load} }` : 'options'});`],
    };
  },
  sendEvent: () => ({
    comment: 'Calls a handler with the event that API Gateway would make of a request.',
    async: true,
    generics: '<T>',
    parameters:
      'handler«: (...args: never[]) => T», line«: string», { body, claims, ...rest }«: Record<string, object>» = {}',
    body: [
      "const [method, path] = line.split(' ');",
      'const requestContext = { http: { method, path }, authorizer: claims && { claims, jwt: { claims } } };',
      'const empty = { headers: {}, pathParameters: {}, queryStringParameters: {} };',
      'const event = { httpMethod: method, path, rawPath: path, ...empty, ...rest, requestContext, body: body ? JSON.stringify(body) : null };',
      'return «(»await handler(...«(»[event, {}, () => {}]« as never[])»)«) as Exclude<Awaited<T>, void>»;',
    ],
  }),
  tokenFor: (scope) => ({
    comment: 'Signs a JSON Web Token.',
    parameters: "claims«: object», secret = ''",
    body: scope.hasPackage('jsonwebtoken')
      ? [`return ${scope.imported('jsonwebtoken')}.sign(claims, secret, { noTimestamp: true });`]
      : [
          "const parts = [{ alg: 'HS256', typ: 'JWT' }, claims];",
          "const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString('base64url')).join('.');",
          `return \`\${signed}.\${${scope.imported('node:crypto', 'createHmac')}('sha256', secret).update(signed).digest('base64url')}\`;`,
        ],
  }),
  withNextUrl: () => ({
    comment: 'Adds what Next.js adds to a request.',
    parameters: 'request«: Request»',
    body: ['return Object.assign(request, { nextUrl: new URL(request.url) });'],
  }),
};
