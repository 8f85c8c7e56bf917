import type { Command } from 'commander';
import { COMPONENTS } from '../../engine/model/components.js';
import { STRATEGIES } from '../../engine/strategies/strategies.js';
import { FAIL_CONDITIONS, SANDBOXES } from '../config/options.js';
import { FRAMEWORKS } from '../runners/runners.js';

/** Values stay as they were typed, to be checked together with the config's. */
type Flag = readonly [usage: string, help: string, gather?: (value: string, earlier?: string[]) => string[]];

export interface FlagGroup {
  readonly heading: string;
  readonly flags: readonly Flag[];
}

export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];
const commaList = (value: string, earlier: string[] = []) => [...earlier, ...value.split(/\s*,\s*/).filter(Boolean)];

export const SCOPE_FLAGS: FlagGroup = {
  heading: 'What to test:',
  flags: [
    ['--only <glob>', 'only these operations or files; repeatable', repeated],
    ['--omit <glob>', 'not these operations or files; repeatable', repeated],
    ['--changed <ref>', 'only what differs from a git ref'],
    ['--config <file>', 'the config (default: the fossick.config.* nearest to the target)'],
  ],
};

export const SEARCH_FLAGS: FlagGroup = {
  heading: 'The search:',
  flags: [
    ['--budget <time>', 'wall clock of the whole command: 500ms, 20s, 5m, 8h (default: by the amount of code)'],
    ['--max-sequences <n>', 'stop by count instead, for a repeatable run'],
    ['--seed <n>', 'fixes every random choice (default: 1)'],
    ['--jobs <n>', 'processes that search (default: one a core)'],
    ['--strategy <name>', `${STRATEGIES.join(', ')} (default: auto)`],
    ['--disable <list>', `turn off any of ${COMPONENTS.join(', ')}`, commaList],
    ['--ignore-tests', "do not run the project's own tests, nor start from their calls"],
    ['--sandbox <realm>', `${SANDBOXES.join(', ')} (default: auto)`],
  ],
};

export const OUTPUT_FLAGS: FlagGroup = {
  heading: 'What is written:',
  flags: [
    ['--framework <name>', `${FRAMEWORKS.join(', ')} (default: the project's)`],
    ['--out <dir>', "the regression tests (default: with the project's tests)"],
    ['--report-dir <dir>', 'the report and findings (default: node_modules/.cache/fossick)'],
    ['--update', 'rewrite generated tests that no longer pass'],
    ['--standalone', "a whole suite, and not only what the project's own tests miss"],
    ['--doubtful', 'also write findings on input that the code is probably not meant to take'],
  ],
};

export const CONDITION_FLAGS: FlagGroup = {
  heading: 'When to exit with 1:',
  flags: [
    ['--fail-on <list>', `on any of ${FAIL_CONDITIONS.join(', ')}`, commaList],
    ['--min-coverage <n>', 'when under n percent of the branches are covered'],
  ],
};

export function withFlags(command: Command, groups: readonly FlagGroup[]): Command {
  for (const { heading, flags } of groups) {
    for (const [usage, help, gather] of flags) {
      const option = command.createOption(usage, help).helpGroup(heading);
      command.addOption(gather === undefined ? option : option.argParser(gather));
    }
  }
  return command;
}
