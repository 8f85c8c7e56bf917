#!/usr/bin/env node
// Whatever this file imports is loaded for `--help` too, so each command imports its work only when it runs.
import { Command } from 'commander';
import { VERSION } from '../version.js';
import { analyzeCommand } from './analyze-command.js';
import { competitionCommands } from './competition-commands.js';
import { generateCommand } from './generate-command.js';
import { nightlyCommands } from './nightly-commands.js';

const EXAMPLES = `
Examples:
  fossick generate            test the package in this folder
  fossick generate --help     every flag, with more examples`;

const program = new Command('fossick')
  .description('Guided random testing for JavaScript and TypeScript: a regression suite and minimal failing tests.')
  .version(VERSION, '-v, --version', 'print the version')
  .helpOption('-h, --help', 'print this help')
  .helpCommand(false)
  .addHelpText('after', EXAMPLES)
  .showHelpAfterError('Add --help to see the usage.')
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : 2));

generateCommand(program);
nightlyCommands(program);
competitionCommands(program);
analyzeCommand(program);

await program.parseAsync();
