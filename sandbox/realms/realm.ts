import { readFileSync } from 'node:fs';
import { Script } from 'node:vm';
import type { Line, Setup } from '../protocol.js';
import type { Host, Services } from '../world/host.js';
import type { CreateWorker, openSession, Session } from '../world/session.js';
import { STANDARD_GLOBALS } from '../world/standard-globals.js';
import { bundlePath, loadBundle } from './bundles.js';
import { createPlatform } from './node/platform.js';
import { processRealm } from './process.js';
import type { Surroundings } from './surroundings.js';

/** A place where code is evaluated. */
export interface Realm {
  readonly bridged: boolean;
  evaluate(code: string, file: string): unknown;
  /** For the world and the worker. */
  runOwn(script: Script): unknown;
  /** Makes safe those of the realm's own globals that the world knows nothing of. */
  adapt?(surroundings: Surroundings): void;
}

export interface Parent {
  ask<T>(word: 'module' | 'file', question: string): T;
  send(line: Line): void;
}

/** Makes the realm, and evaluates the world and the worker in it. Both are compiled before the setup is waited for. */
export function openRealm(receiveSetup: () => Setup, parent: Parent): Session {
  const world = compile(readFileSync(bundlePath('world.js'), 'utf8'), 'openSession');
  const engine = compile(readFileSync(bundlePath('worker.js'), 'utf8'), 'createWorker');
  const setup = receiveSetup();
  const realm = setup.realm === 'vm2' ? loadBundle<typeof import('./vm2.js')>('vm2').vm2Realm() : processRealm();
  const host: Host = {
    bridged: realm.bridged,
    locals: realm.bridged ? STANDARD_GLOBALS.join() : '',
    ask: (request) => parent.ask('module', request),
    send: parent.send,
    evaluate: realm.evaluate,
    connect(world: Services) {
      const surroundings: Surroundings = {
        world,
        root: setup.root,
        env: setup.env,
        look: (path) => parent.ask('file', path),
      };
      realm.adapt?.(surroundings);
      return createPlatform(surroundings);
    },
  };
  const session = (realm.runOwn(world) as typeof openSession)(host, setup.plan);
  session.start(realm.runOwn(setup.worker ? compile(setup.worker, 'createWorker') : engine) as CreateWorker);
  return session;
}

/** With the built-ins bound as locals, a bundle is faster in vm2, and safe from a subject that replaces them. */
function compile(code: string, name: string): Script {
  const bind = `const { ${STANDARD_GLOBALS} } = globalThis;`;
  const run = `(function () { 'use strict'; ${code}\nreturn fossick.${name}; })()`;
  const wrapped = `(function (undefined, NaN, Infinity) { ${bind} return ${run}; })(void 0, 0 / 0, 1 / 0)`;
  return new Script(wrapped, { filename: name });
}
