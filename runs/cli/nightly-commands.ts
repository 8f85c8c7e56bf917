import type { Command } from 'commander';
import { CONDITION_FLAGS, type FlagGroup, OUTPUT_FLAGS, SCOPE_FLAGS, SEARCH_FLAGS, withFlags } from './flags.js';

type Flags = Record<string, unknown>;

const STATE = ['--state <dir>', 'keeps what is found from one run to the next (default: .fossick)'] as const;
const QUEUE = '--queue <url>';
const TARGET = "a package folder (default: .), a file, a glob or an installed package's name";

const NIGHTLY_FLAGS: FlagGroup = {
  heading: 'Nights and machines:',
  flags: [
    STATE,
    ['--shard <i/n>', 'one of n runs that each search elsewhere; join their states with merge'],
    [QUEUE, 'hand slices to workers through this Redis server'],
    ['--coordinate-only', 'with --queue, leave all the searching to the workers'],
  ],
};

/** `group` with only the flags that are named. A name may come with other help. */
function some(group: FlagGroup, chosen: Record<string, string | true>): FlagGroup {
  const flags = group.flags.flatMap(([usage, help, gather]): FlagGroup['flags'] => {
    const own = chosen[usage.split(' ')[0]!];
    return own === undefined ? [] : [[usage, own === true ? help : own, gather]];
  });
  return { ...group, flags };
}

function reworded(group: FlagGroup, help: Record<string, string>): FlagGroup {
  return some(group, { ...Object.fromEntries(group.flags.map(([usage]) => [usage.split(' ')[0], true])), ...help });
}

const actions = () => import('./nightly/actions.js');

export function nightlyCommands(program: Command): void {
  withFlags(program.command('explore'), [
    NIGHTLY_FLAGS,
    SCOPE_FLAGS,
    reworded(SEARCH_FLAGS, { '--budget': 'wall clock of the whole command: 20s, 5m, 8h (default: 10m)' }),
    reworded(OUTPUT_FLAGS, { '--out': 'the regression tests (default: suite/ in the report folder)' }),
    CONDITION_FLAGS,
  ])
    .description('go on from the last run, and report what is new')
    .argument('[target]', TARGET)
    .addHelpText(
      'after',
      `
Examples:
  fossick explore --budget 4h --fail-on new-findings,changes
  fossick explore --budget 1h --shard 2/8 --state shard-2
  fossick explore --budget 4h --queue redis://queue.internal`,
    )
    .action(async (target: string | undefined, flags: Flags) => (await actions()).exploreAction(target, flags));

  withFlags(program.command('replay'), [
    {
      heading: 'What to replay:',
      flags: [
        ['--against <ref>', 'search this git ref and the working tree, and show the calls on which they differ'],
        ['--target <path>', TARGET],
        ['--state <dir>', 'the findings of explore (default: .fossick, and those of the last generate)'],
        ['--report-dir <dir>', 'the findings of generate; with --against, where the summary goes'],
      ],
    },
    some(SCOPE_FLAGS, { '--only': true, '--omit': true, '--config': true }),
    SEARCH_FLAGS,
    some(OUTPUT_FLAGS, { '--doubtful': 'with --against, also count what differs only on input of the wrong type' }),
    some(CONDITION_FLAGS, { '--fail-on': 'on findings that still hold, or with --against on changes' }),
  ])
    .description('say whether findings still hold, or what has changed since a git ref')
    .argument('[id]', "a finding's id, or the start of one (default: all)")
    .addHelpText(
      'after',
      `
Examples:
  fossick replay --fail-on findings
  fossick replay --against main --fail-on changes`,
    )
    .action(async (id: string | undefined, flags: Flags) => (await actions()).replayAction(id, flags));

  withFlags(program.command('merge'), [
    { heading: 'Into:', flags: [['--state <dir>', 'the state to add them to (default: .fossick)']] },
    some(CONDITION_FLAGS, { '--fail-on': 'on findings, or on new-findings: those that --state lacked' }),
  ])
    .description('join the states of shards')
    .argument('<dir...>', 'state folders, which are only read')
    .addHelpText('after', '\nExamples:\n  fossick merge shard-1 shard-2 --fail-on new-findings')
    .action(async (folders: string[], flags: Flags) => (await actions()).mergeAction(folders, flags));

  withFlags(program.command('worker').requiredOption(QUEUE, 'the Redis server that explore was given'), [
    some(SCOPE_FLAGS, { '--omit': 'the files that explore leaves out; repeatable', '--config': true }),
    some(SEARCH_FLAGS, { '--budget': 'leave after this long (default: never)', '--jobs': true, '--sandbox': true }),
  ])
    .description('search for an explore on another machine')
    .argument('[target]', 'the same target as explore has, in a checkout of the same commit')
    .addHelpText('after', '\nExamples:\n  fossick worker --queue redis://queue.internal --budget 4h')
    .action(async (target: string | undefined, flags: Flags) => (await actions()).workerAction(target, flags));
}
