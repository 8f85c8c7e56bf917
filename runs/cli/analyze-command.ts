import type { Command } from 'commander';
import type { AnalyzeOptions } from '../commands/analyze/index.js';
import { type FlagGroup, SCOPE_FLAGS, withFlags } from './flags.js';

const ANALYSIS_FLAGS: FlagGroup = {
  heading: 'The analysis:',
  flags: [
    ['--max-sequences <n>', 'the size of the trial search (default: 10000)'],
    ['--landscape', 'also measure the fitness landscape of the whole-suite search'],
    ['--generations <n>', 'for each run of the landscape (default: 100)'],
    ['--budget <time>', 'cut the searches short after this long (default: 1m)'],
    ['--seed <n>', 'fixes every random choice (default: 1)'],
    ['--sandbox <realm>', 'auto, vm2, process (default: auto)'],
  ],
};

const FORM_FLAGS: FlagGroup = {
  heading: 'What is written:',
  flags: [
    ['--json', 'print everything, as JSON'],
    ['--mermaid', 'print only the type-dependency graph, as Mermaid'],
    ['--report-dir <dir>', "the landscape's plots (default: node_modules/.cache/fossick)"],
  ],
};

const EXAMPLES = `
Examples:
  fossick analyze                        the package in this folder
  fossick analyze src/parse.ts --json    one file, with every path and its constraints
  fossick analyze --mermaid              which types are made from which
  fossick analyze --landscape --report-dir plots`;

export function analyzeCommand(program: Command): void {
  const command = withFlags(program.command('analyze'), [SCOPE_FLAGS, ANALYSIS_FLAGS, FORM_FLAGS]);
  command.options.find(({ long }) => long === '--mermaid')!.conflicts(['json', 'landscape']);
  command
    .description('say what will be hard to test, and why')
    .argument('[target]', "a package folder (default: .), a file, a glob or an installed package's name")
    .addHelpText('after', EXAMPLES)
    .action(async (target: string | undefined, { json, mermaid, ...flags }: Record<string, unknown>) => {
      const [{ runCommand }, { analyze }, { printed }] = await Promise.all([
        import('./run-command.js'),
        import('../commands/analyze/index.js'),
        import('./analysis/print.js'),
      ]);
      await runCommand(
        flags,
        (options: AnalyzeOptions) => analyze({ ...options, target }),
        (analysis) => {
          process.stdout.write(printed(analysis, json ? 'json' : mermaid ? 'mermaid' : 'text'));
          return 0;
        },
      );
    });
}
