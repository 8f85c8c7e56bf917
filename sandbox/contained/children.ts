import childProcess, { type SpawnOptions } from 'node:child_process';
import threads from 'node:worker_threads';
import { appendToLog, type Policy } from './policy.js';
import { isContainable } from './programs.js';

/** What `ChildProcess#spawn` takes, with any shell already in place. `args` starts with the program's name. */
interface Spawning {
  readonly file: string;
  readonly args?: readonly string[];
  readonly cwd?: string;
  readonly envPairs?: readonly string[];
}

/**
 * Hands the containment on to the threads and Node processes that this one starts, whatever environment they are
 * given. Returns whether such a process is being started at this moment. Call it after the refusals are in place.
 */
export function containChildren({ nodeOptions, env: carried, logs }: Policy): () => boolean {
  const inherited = (env = process.env) => {
    const own = env.NODE_OPTIONS ?? '';
    return { ...carried, ...env, NODE_OPTIONS: own.includes(nodeOptions) ? own : `${nodeOptions} ${own}` };
  };
  let isStarting = false;
  const starting = <T>(isAllowed: boolean, start: () => T): T => {
    isStarting = isAllowed;
    try {
      return start();
    } finally {
      isStarting = false;
    }
  };

  const prototype = childProcess.ChildProcess.prototype as unknown as {
    pid?: number;
    spawn(options: Spawning): unknown;
  };
  const { spawn } = prototype;
  prototype.spawn = function (options) {
    const { file, args = [], cwd, envPairs = [] } = options;
    const env = inherited(Object.fromEntries(envPairs.map((pair) => pair.split(/=(.*)/s))));
    const contained = { ...options, envPairs: Object.entries(env).map((entry) => entry.join('=')) };
    const result = starting(isContainable(file, args.slice(1), cwd), () => spawn.call(this, contained));
    if (this.pid !== undefined) appendToLog(logs.processes, this.pid);
    return result;
  };

  for (const name of ['spawnSync', 'execFileSync', 'execSync'] as const) {
    const original = childProcess[name];
    const contained = (file: string, ...rest: unknown[]) => {
      const args: string[] = rest.find(Array.isArray) ?? [];
      const options = (rest.find((one) => one && !Array.isArray(one)) ?? {}) as SpawnOptions;
      const isAllowed =
        name === 'execSync' || options.shell
          ? isContainable('sh', ['-c', [file, ...args].join(' ')], options.cwd)
          : isContainable(file, args, options.cwd);
      const given = [file, ...(name === 'execSync' ? [] : [args]), { ...options, env: inherited(options.env) }];
      return starting(isAllowed, () => Reflect.apply(original, childProcess, given));
    };
    Object.assign(childProcess, { [name]: contained });
  }

  threads.Worker = new Proxy(threads.Worker, {
    construct(Worker, [file, options = {}], newTarget) {
      // With neither, a thread takes this one's options.
      const readsOptions = options.env !== threads.SHARE_ENV && (options.env || options.execArgv);
      const contained = readsOptions ? { ...options, env: inherited(options.env ?? undefined) } : options;
      return Reflect.construct(Worker, [file, contained], newTarget);
    },
  });
  return () => isStarting;
}
