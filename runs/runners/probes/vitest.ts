import { answer, args, load } from './answer.js';

interface Served {
  readonly config: { resolve: { alias: { find: string | RegExp; replacement: string }[] } };
}

interface Project {
  readonly config: Record<string, unknown> & { browser?: { enabled?: boolean } };
  readonly vite?: Served;
  readonly server: Served;
}

const { createVitest, parseCLI } = await load('dist/node');
// Before 1.3 it cannot be asked what its arguments mean.
const { filter = [], options = {} } = parseCLI?.(['vitest', ...args]) ?? {};
const vitest = await createVitest('test', {
  ...options,
  watch: false,
  ui: false,
  api: false,
  coverage: { enabled: false },
});
const found = await (vitest.globTestSpecifications ?? vitest.globTestFiles).call(vitest, filter);
answer({
  filter,
  files: found.map((spec: { moduleId?: string; 1: string }) => spec.moduleId ?? spec[1]),
  projects: (vitest.projects as Project[])
    .filter(({ config }) => !config.browser?.enabled)
    .map((project) => {
      const { root, dir, include, exclude, env, setupFiles, environment, environmentOptions } = project.config;
      const { alias } = (project.vite ?? project.server).config.resolve;
      const aliases = alias.map(({ find, replacement }) => [
        typeof find === 'string' ? find : find.source,
        replacement,
      ]);
      return { root, dir, include, exclude, env, setupFiles, environment, environmentOptions, aliases };
    }),
});
