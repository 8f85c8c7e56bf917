import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { builtFile } from '../../sandbox/built.js';
import { type Policy, type Refusal, readLog } from '../../sandbox/contained/policy.js';
import { type Copy, copyFolders } from './copy.js';
import { folderVariables, inheritedVariables } from './environment.js';
import { type Ended, type Launch, launchNode } from './launch.js';

const CONTAIN = builtFile('child/contain.cjs');

export interface ContainerOptions {
  /** The variables that the project's code expects. */
  readonly env?: Readonly<Record<string, string>> | undefined;
  /** Allows connections to any address. Writes and other programs stay refused. */
  readonly allowServices?: boolean | undefined;
  readonly signal?: AbortSignal | undefined;
}

export interface Command extends Pick<Launch, 'cwd' | 'limitMs' | 'onAnswer'> {
  /** Node's arguments. */
  readonly args: readonly string[];
  /** CommonJS files to load first, and variables to set, in every process and thread of the run. */
  readonly preloads?: readonly string[];
  readonly env?: Readonly<Record<string, string>> | undefined;
}

export interface Contained extends Ended {
  /** Each once, from any process or thread, even if the code caught the error. */
  readonly refused: readonly Refusal[];
}

/** A copy of some of the user's folders, in which Node runs with no way to write, connect or start programs outside. */
export class Container {
  readonly copy: Copy;
  /** A folder that every run may write its results to. */
  readonly output: string;
  /** Compilers keep their caches in temporary folders, so one that no run is using serves the next. */
  private readonly idleTemporaries: string[] = [];

  /** All that it makes lies in `scratch`, an empty folder whose path has no links. */
  constructor(
    folders: readonly string[],
    readonly scratch: string,
    private readonly options: ContainerOptions = {},
  ) {
    this.copy = copyFolders([...new Set(folders)], path.join(scratch, 'copy'), options.allowServices);
    this.output = path.join(scratch, 'output');
    mkdirSync(this.output);
  }

  /** Runs Node to its end or its limit, with an empty home folder and none of the user's variables. */
  async run({ args, preloads = [], env, ...launch }: Command): Promise<Contained> {
    const { scratch, options } = this;
    const folder = mkdtempSync(path.join(scratch, 'run-'));
    const temporary = this.idleTemporaries.pop() ?? mkdtempSync(path.join(scratch, 'tmp-'));
    const home = path.join(folder, 'home');
    for (const place of [home, temporary]) mkdirSync(place, { recursive: true });
    const preload = path.join(folder, 'preload.cjs');
    const policy: Policy = {
      writable: [path.join(scratch, 'copy'), this.output, home, temporary],
      allowServices: options.allowServices ?? false,
      nodeOptions: [preload, ...preloads].map((file) => `--require ${JSON.stringify(file)}`).join(' '),
      env: { ...folderVariables(home, temporary), ...env },
      logs: {
        refusals: path.join(folder, 'refusals'),
        servers: path.join(folder, 'servers'),
        processes: path.join(folder, 'processes'),
      },
    };
    writeFileSync(preload, `require(${JSON.stringify(CONTAIN)}).contain(${JSON.stringify(policy)});`);
    const ours = {
      ...policy.env,
      NODE_OPTIONS: `${policy.nodeOptions} ${env?.NODE_OPTIONS ?? ''}`.trim(),
      NODE_V8_COVERAGE: '',
      PWD: launch.cwd,
      NO_COLOR: '1',
    };
    try {
      const ended = await launchNode(args, {
        ...launch,
        env: { ...options.env, ...inheritedVariables(), ...ours },
        signal: options.signal,
      });
      const refused = readLog<Refusal>(policy.logs.refusals);
      return { ...ended, refused: refused.map(({ kind, what }) => ({ kind, what: this.copy.original(what) })) };
    } finally {
      this.idleTemporaries.push(temporary);
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}
