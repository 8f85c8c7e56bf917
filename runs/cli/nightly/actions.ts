import path from 'node:path';
import { stateFolderOf } from '../../commands/explore/options.js';
import { checkOptions, flagName } from '../../config/check-options.js';
import type { RunOptions } from '../../config/options.js';
import { resolveSettings } from '../../config/resolve-settings.js';
import { explore } from '../../index.js';
import { InputError } from '../../input-error.js';
import type { Controls } from '../../progress.js';
import { assertQueueInstalled } from '../../queue/installed.js';
import { counted } from '../../words.js';
import { runCommand } from '../run-command.js';
import { printLines, printMerged, printNight, printReplayed } from './print.js';
import { printComparison } from './print-comparison.js';

type Flags = Record<string, unknown>;

export function exploreAction(target: string | undefined, flags: Flags): Promise<void> {
  return runCommand(flags, (options) => explore({ ...options, target }), printNight);
}

export function replayAction(id: string | undefined, { against, state, ...flags }: Flags): Promise<void> {
  const compare = async (options: RunOptions & Controls) => {
    if (id !== undefined || state !== undefined) {
      throw new InputError(
        '--against searches afresh, and takes neither a finding nor a state.',
        'Leave those out. To compare one package or file, name it with --target.',
      );
    }
    const [{ settings, controls }, { replayAgainst }] = await Promise.all([
      settle(options),
      import('../../commands/replay/against.js'),
    ]);
    return { ...(await replayAgainst(String(against), settings, controls)), failOn: settings.failOn };
  };
  const recheck = async (options: RunOptions & Controls) => {
    const [{ settings, controls }, { replayFindings }] = await Promise.all([
      settle(options),
      import('../../commands/replay/findings.js'),
    ]);
    return { replayed: await replayFindings({ id, state }, settings, controls), failOn: settings.failOn };
  };
  return against === undefined
    ? runCommand(flags, recheck, printReplayed)
    : runCommand(flags, compare, printComparison);
}

export function mergeAction(folders: readonly string[], { state, ...flags }: Flags): Promise<void> {
  const merge = async ({ onProgress }: Controls) => {
    const { failOn = [] } = checkOptions(flags, { folder: '.', name: flagName });
    if (failOn.includes('changes'))
      throw new InputError('merge runs no code, so it finds no changes.', 'Give --fail-on changes to the shards.');
    const { mergeFolders } = await import('../../commands/explore/merge.js');
    const sources = folders.map((folder) => path.resolve(folder));
    const note = (message: string) => onProgress?.({ kind: 'note', message });
    return { merged: await mergeFolders(sources, stateFolderOf(process.cwd(), state), note), failOn };
  };
  return runCommand(flags, merge, printMerged);
}

export function workerAction(target: string | undefined, { queue, ...flags }: Flags): Promise<void> {
  const serve = async (options: RunOptions & Controls) => {
    assertQueueInstalled();
    const [{ settings, controls }, { work }] = await Promise.all([
      settle({ ...options, target }),
      import('../../queue/worker.js'),
    ]);
    // The config's limits are those of a search. A worker stays until it is told otherwise.
    const budget = options.budget === undefined ? undefined : settings.budget;
    return work(String(queue), { ...settings, budget, maxSequences: undefined }, controls);
  };
  return runCommand(flags, serve, ({ slices, sequences }) =>
    printLines([`Ran ${counted(sequences, 'sequence')} in ${counted(slices, 'slice')}.`]),
  );
}

async function settle({ onProgress, signal, ...options }: RunOptions & Controls) {
  return { settings: await resolveSettings(options), controls: { onProgress, signal } };
}
