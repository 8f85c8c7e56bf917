import type { EntryModule } from '../model/entry.js';
import { UNKNOWN } from '../model/type.js';
import { Slot } from '../slots/slot.js';
import type { Instance, World } from '../world.js';
import type { Exported } from './exported.js';
import type { MethodPool } from './method-pool.js';
import { onlyOrdinary } from './request-signature.js';
import type { RuntimeTypes } from './runtime-types.js';
import { fixedSignature } from './signature.js';

/**
 * Adds the apps that are exported or that listen as they load, and the routers that are in none of those.
 * Returns the other exports.
 */
export function addServices(
  { web }: World,
  { servers }: Instance,
  pool: MethodPool,
  types: RuntimeTypes,
  exported: readonly Exported[],
): Exported[] {
  const apps = exported.filter(({ descriptor }) => web.serviceOf(descriptor.value));
  const all = [...apps.map(({ descriptor }) => descriptor.value), ...servers.values()];
  const parts = new Set(all.flatMap((app) => web.serviceOf(app)?.parts ?? []));
  const base = { name: '', signature: fixedSignature(pool.context), pure: true, aid: true };
  const routesOf = (app: unknown) => JSON.stringify(web.serviceOf(app)?.routes);
  const tables = new Set<string>();
  const add = (app: unknown, kind: 'read' | 'server', { of, name }: Pick<Exported, 'of' | 'name'>) => {
    if (parts.has(app) || tables.has(routesOf(app))) return;
    tables.add(routesOf(app));
    const type = types.ofService(app, name, of.module);
    const operation = { kind, of, id: `${of.module}#${name}`, owner: '' };
    const method = type && pool.add({ ...base, operation, file: of.module });
    if (method) type.producers.add(method);
    const [mount] = type && web.serviceOf(app)!.framework === 'router' ? type.methods : [];
    if (mount) types.ofService(web.mount(app), `${name} in an app`, of.module)?.producers.add(mount);
  };
  for (const app of apps) add(app.descriptor.value, 'read', app);
  for (const [module, server] of servers) add(server, 'server', { of: { module, path: [] }, name: 'server' });
  return exported.filter((item) => !apps.includes(item));
}

/** A script under `bin` is one operation, over its arguments and its standard input. */
export function addCommand(pool: MethodPool, { module, command }: EntryModule): void {
  const context = { ...pool.context, namedKeys: true };
  const words = onlyOrdinary(new Slot(context, 'args', { kind: 'array', of: { kind: 'string' } }, UNKNOWN));
  const word = onlyOrdinary(words.choiceOf('array')!.item(0));
  if (context.files) word.learn('Path', 6);
  word.choiceOf('string')!.oddness = 0;
  const readsInput = pool.knowledge.facts.constants.names.some(({ value }) => /^(stdin|readFileSync)$/.test(value));
  const input = new Slot(context, 'input', readsInput ? { kind: 'string' } : { kind: 'literal', value: '' }, UNKNOWN);
  pool.add({
    operation: { kind: 'command', of: { module, path: [] }, id: pool.get(command!) ? module : command!, owner: '' },
    name: '',
    file: module,
    signature: { ...fixedSignature(context), slots: [words, onlyOrdinary(input)], required: 2 },
  });
}
