import { promisify } from 'node:util';
import { Effect } from '../../../engine/world.js';
import type { Services } from '../../world/host.js';
import { standIn } from '../../world/stand-in.js';
import { requireReal } from '../bundles.js';
import { type AnyFunction, amended, type Module, withCallback } from '../surroundings.js';

/* The child never returns to the event loop, so nothing that is handed to Node's thread pool would come back. */

/** The callback functions of a module that have a synchronous twin, remade from it. */
export function offThreadPool(world: Services, real: object): Module {
  const remade: Module = {};
  for (const key of Object.keys(real)) {
    const name = key.replace(/Sync$/, '');
    if (name === key || !(name in real)) continue;
    const twin: AnyFunction = Reflect.get(real, key);
    remade[name] =
      name === 'generateKeyPair'
        ? Object.assign(
            withCallback(world, twin, (pair) => Object.values(pair as Module)),
            {
              [promisify.custom]: async (...args: unknown[]) => twin(...args),
            },
          )
        : withCallback(world, twin);
  }
  return remade;
}

/** Work that has no such twin stays pending, so that no test takes its silence for the subject's behaviour. */
export function unfinishable(world: Services, start: AnyFunction): AnyFunction {
  return (...args) => {
    world.mark(Effect.pending);
    return start(...args);
  };
}

export function virtualZlib(world: Services): Module {
  const real = requireReal<Module>('node:zlib');
  const streams = Object.getOwnPropertyNames(real).filter((name) => name.startsWith('create'));
  return amended(real, {
    ...offThreadPool(world, real),
    ...Object.fromEntries(streams.map((name) => [name, unfinishable(world, real[name] as AnyFunction)])),
  });
}

type Constructor = new (...args: unknown[]) => object;

export function compileAtOnce(webAssembly: { readonly Module: Constructor; readonly Instance: Constructor }): void {
  const { Module: Compiled, Instance } = webAssembly;
  standIn(webAssembly, 'compile', async (bytes: unknown) => new Compiled(bytes));
  standIn(webAssembly, 'instantiate', async (source: unknown, imports: unknown) => {
    if (source instanceof Compiled) return new Instance(source, imports);
    const module = new Compiled(source);
    return { module, instance: new Instance(module, imports) };
  });
}
