import type { Command } from 'commander';
import { STRATEGIES } from '../../engine/strategies/strategies.js';
import { FRAMEWORKS } from '../runners/runners.js';
import type { CompeteFlags, ScoreFlags } from './competition-actions.js';
import { type FlagGroup, repeated, SCOPE_FLAGS, SEARCH_FLAGS, withFlags } from './flags.js';

const TARGET = "a package folder (default: .), a file or an installed package's name";

const listed = (value: string, earlier: string[] = []) => [...earlier, ...value.trim().split(/\s*,\s*/)];
/** Those of `generate`'s flags that mean the same here. */
const shared = (...names: string[]) =>
  [...SCOPE_FLAGS.flags, ...SEARCH_FLAGS.flags].filter(([usage]) => names.includes(usage.split(' ')[0]!));

const CLASS_FLAGS: FlagGroup['flags'] = [
  ['--class <list>', 'classes, by export or as file#Name, and modules, by file; repeatable', listed],
  ['--classes <file>', 'a file that lists them, one a line'],
];

const SCORING_FLAGS: FlagGroup['flags'] = [
  [
    '--mutants <n>',
    "the most to run for a class: a number, 0 or all (default: all for fossick's node suites, else 200)",
  ],
  ['--faulty <dir>', 'a faulty version of the package: 4 points for failing on it'],
  ['--timeout <time>', 'for one run of one test file (default: 2m)'],
  ['--allow-services', 'let tests and mutants connect to servers that they did not start'],
  ['--json', 'print the result as JSON'],
];

const COMPETE_FLAGS: readonly FlagGroup[] = [
  {
    heading: 'What to test:',
    flags: [...CLASS_FLAGS, ['--list', 'print the classes and modules, and stop'], ...shared('--omit', '--config')],
  },
  {
    heading: 'The search:',
    flags: [
      ['--budget <list>', 'for each class (default: 10s); several are set side by side', listed],
      ['--strategy <list>', `any of ${STRATEGIES.join(', ')} (default: auto)`, listed],
      ['--runs <n>', 'repeat with the next seeds, and give medians (default: 1)'],
      ...shared('--max-sequences', '--seed', '--jobs', '--disable', '--sandbox'),
    ],
  },
  { heading: 'Scoring:', flags: SCORING_FLAGS },
  {
    heading: 'What is written:',
    flags: [
      ['--framework <name>', `${FRAMEWORKS.join(', ')} (default: node)`],
      ['--out <dir>', 'the suites, in a folder for each class (default: beside the report)'],
      ['--report-dir <dir>', 'the scoreboard (default: node_modules/.cache/fossick/competition)'],
    ],
  },
];

const SCORE_FLAGS: readonly FlagGroup[] = [
  {
    heading: 'What to measure:',
    flags: [
      ['--suite <path>', "a test file, a folder or a glob; repeatable (default: the package's tests)", repeated],
      ...CLASS_FLAGS,
      ['--framework <name>', "mocha, jest or vitest, for tests that use a runner's globals (default: the project's)"],
      ...shared('--config'),
    ],
  },
  {
    heading: 'Scoring:',
    flags: [
      ['--time <time>', 'how long the suite took to generate (default: no time)'],
      ['--budget <time>', 'how long it was allowed to take'],
      ['--seed <n>', 'fixes the sample of mutants (default: 1)'],
      ['--jobs <n>', 'test files that run side by side (default: one a core)'],
      ...SCORING_FLAGS,
    ],
  },
];

const RUNTOOL_FLAGS: FlagGroup = {
  heading: 'The search:',
  flags: [
    ...shared('--seed', '--jobs', '--strategy', '--disable', '--sandbox', '--config'),
    ['--framework <name>', `${FRAMEWORKS.join(', ')} (default: node)`],
  ],
};

const COMPETE_EXAMPLES = `
Examples:
  fossick compete                                       every class and module, 10 s each
  fossick compete semver --class Range,SemVer           two classes of an installed package
  fossick compete --strategy auto,mosa --budget 5s,30s --runs 5`;

const SCORE_EXAMPLES = `
Examples:
  fossick score                                         the package's own tests
  fossick score --suite test/generated --mutants all
  fossick score --class Queue --faulty ../before-the-fix`;

const PROTOCOL = `
The protocol has one value a line:
  in    BENCHMARK, the source folder, the build folder, N, N class-path entries, the number of classes
  out   READY
  in    for each class: a budget in seconds (it may be left out after the first), then Name or file#Name
  out   READY, within the budget, with the tests in temp/testcases

Examples:
  fossick runtool --strategy mosa --seed 7    as the command that the harness starts`;

export function competitionCommands(program: Command): void {
  const actions = () => import('./competition-actions.js');

  withFlags(program.command('compete'), COMPETE_FLAGS)
    .description('test class by class, each with its own budget, and print a scoreboard')
    .argument('[target]', TARGET)
    .addHelpText('after', COMPETE_EXAMPLES)
    .action(async (target: string | undefined, flags: CompeteFlags) => (await actions()).competeAction(target, flags));

  withFlags(program.command('runtool'), [RUNTOOL_FLAGS])
    .description('speak the protocol of the SBST tool competition on stdin and stdout')
    .addHelpText('after', PROTOCOL)
    .action(async (flags: Record<string, unknown>) => (await actions()).runtoolAction(flags));

  withFlags(program.command('score'), SCORE_FLAGS)
    .description('measure any suite by running it: coverage, mutants, flaky tests and competition scores')
    .argument('[target]', TARGET)
    .addHelpText('after', SCORE_EXAMPLES)
    .action(async (target: string | undefined, flags: ScoreFlags) => (await actions()).scoreAction(target, flags));
}
