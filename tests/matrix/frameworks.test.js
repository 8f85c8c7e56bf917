import t from 'tap';
import { holds } from './project.js';

const service = (file, { test, ...more }) => ({ main: undefined, scripts: { start: `node ${file}`, test }, ...more });

const NOTES = `const express = require('express');
const jwt = require('jsonwebtoken');
const { z } = require('zod');
const schema = z.object({ title: z.string().min(3), email: z.string().email() });
function signedIn(req, res, next) {
  try { req.user = jwt.verify(req.get('authorization').slice(7), process.env.JWT_SECRET); } catch { return res.sendStatus(401); }
  next();
}
const router = express.Router();
router.post('/:folder', signedIn, (req, res) => {
  const { success, data } = schema.safeParse(req.body);
  res.status(success ? 201 : 400).json({ ...data, folder: req.params.folder });
});
const app = express().use(express.json()).use('/notes', router);
`;

for (const [express, test, packages, end] of [
  ['express@4', 'jest', ['jest@29', 'supertest@7'], 'module.exports = app;'],
  ['express@5', 'node --test', [], 'app.listen(8123);'],
]) {
  t.test(`${express} under ${test}: a token and a valid body get through the middleware`, async (t) => {
    const files = { 'app.js': NOTES + end, '.env.example': 'JWT_SECRET=change-me' };
    const all = [express, 'jsonwebtoken@9', 'zod@3', ...packages];
    const { notices } = holds(t, { packages: all, test, files, manifest: service('app.js', { test }) }, ['201', '200']);
    notices("', signedIn,", "',");
  });
}

t.test('Koa, and an Express router that is in no app', async (t) => {
  const files = {
    'app.js': `const Koa = require('koa');
      const Router = require('@koa/router');
      const router = new Router({ prefix: '/v1' });
      router.get('/cats/:id', (ctx) => { ctx.body = ctx.get('x-key') === 'k' ? { id: ctx.params.id } : ctx.throw(401); });
      new Koa().use(router.routes()).listen(8123);`,
    'router.js':
      "module.exports = require('express').Router().post('/ping', (req, res) => res.json(req.body.n === 3));",
  };
  const [test, packages] = ['node --test', ['koa@2', '@koa/router@13', 'express@4']];
  const { text } = holds(t, { packages, test, files, manifest: service('app.js', { test }) }, ["'k'", "'j'"]);
  t.match(text, /express\(\)\.use\(express\.json\(\), router\)/);
});

t.test('Fastify: an app that a function builds, with a JSON Schema', async (t) => {
  const files = {
    'app.js': `import Fastify from 'fastify';
      const body = { type: 'object', required: ['email'], properties: { email: { type: 'string', format: 'email' } } };
      export function build() {
        const users = async (api) => api.post('/users', { schema: { body } }, (request, reply) => reply.code(201).send(request.body));
        return Fastify().register(users, { prefix: '/api' });
      }`,
  };
  const test = 'node --test';
  const manifest = service('app.js', { test, type: 'module' });
  t.match(holds(t, { packages: ['fastify@5'], test, files, manifest }, ['201', '200']).text, /app\.inject\(/);
});

const NEST = `require('reflect-metadata');
const { Body, Controller, Module, Param, Post, UseGuards, ValidationPipe } = require('@nestjs/common');
const { NestFactory } = require('@nestjs/core');
const { IsEmail } = require('class-validator');
const decorate = (decorators, target, key) => Reflect.decorate(decorators, target, key, Object.getOwnPropertyDescriptor(target, key));
class Invitation {}
decorate([IsEmail()], Invitation.prototype, 'to');
class Teams {
  invite(team, { to }) { return { team, to }; }
}
const admins = { canActivate: (context) => context.switchToHttp().getRequest().headers['x-role'] === 'admin' };
Param('team')(Teams.prototype, 'invite', 0);
Body()(Teams.prototype, 'invite', 1);
decorate([Post(':team'), UseGuards(admins), Reflect.metadata('design:paramtypes', [String, Invitation])], Teams.prototype, 'invite');
Controller('teams')(Teams);
class App {}
Module({ controllers: [Teams] })(App);
async function bootstrap() {
  const app = await NestFactory.create(App);
  await app.setGlobalPrefix('api').useGlobalPipes(new ValidationPipe()).listen(8123);
}
bootstrap();
`;

t.test('Nest: a guard and a validation pipe, in an app that starts after its module has loaded', async (t) => {
  const nest = ['common', 'core', 'platform-express'].map((name) => `@nestjs/${name}@10`);
  const packages = [...nest, 'reflect-metadata@0.2', 'rxjs@7', 'class-validator@0.14', 'class-transformer@0.5'];
  const test = 'node --test';
  const setUp = { packages, test, files: { 'main.js': NEST }, manifest: service('main.js', { test }) };
  holds(t, setUp, ['UseGuards(admins), ', '']).notices('{ team, to }', '{ team }');
});

t.test(
  'every route behind one guard is tested with and without the rights, under the fake clock of jest 26',
  async (t) => {
    const app = `const express = require('express');
    const jwt = require('jsonwebtoken');
    const signedIn = (role) => async (req, res, next) => {
      let claims;
      try { claims = jwt.verify(req.get('authorization').slice(7), process.env.JWT_SECRET); } catch { return res.sendStatus(401); }
      if (claims.type !== 'access') return res.sendStatus(401);
      const user = claims;
      return role && user.role !== role ? res.sendStatus(403) : next();
    };
    module.exports = express()
      .get('/reports', signedIn('admin'), (req, res) => res.json({ at: Date.now() }))
      .delete('/reports', signedIn('admin'), (req, res) => res.sendStatus(204))
      .get('/staff', signedIn('admin'), (req, res) => res.json(['ann']));`;
    const files = {
      'app.js': app,
      '.env.example': 'JWT_SECRET=change-me',
    };
    const [test, packages] = ['jest --env=node', ['express@4', 'jsonwebtoken@9', 'jest@26', 'supertest@6']];
    const { notices } = holds(t, { packages, test, files, manifest: service('app.js', { test }) }, ['at:', 'on:']);
    for (const route of ["delete('/reports'", "get('/staff'"])
      notices(`${route}, signedIn('admin')`, `${route}, signedIn()`);
  },
);
