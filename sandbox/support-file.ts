import { readFileSync } from 'node:fs';
import { DRIVER_TYPES } from '../engine/print/suite/isolation.js';
import { builtFile } from './built.js';
import type { ReplacedModules } from './doubles/replaced.js';
import type { StandIn } from './secrets/stand-in-file.js';

/** What the support file holds of the project. */
export interface WorldSettings {
  readonly variables: Readonly<Record<string, string>>;
  /** By their paths from the support file's folder. */
  readonly standIns?: Readonly<Record<string, StandIn>>;
  readonly doubles?: ReplacedModules;
}

const INTRODUCTION = `//
// The tests in this folder run in the world in which they were recorded. While one runs, and while it loads the code:
// - process.env holds VARIABLES and nothing else; .env files, keys and the home folder look absent;
// - a connection, a new process or a write outside the test's temporary folder fails it, even if the error is caught.
// Other tests in the same process are not affected, and this file is no part of the project's coverage.
/* istanbul ignore file */
/* c8 ignore start */`;

/** The text of the support file, below its first line. The build joins its code from `isolation/`. */
export function printSupportFile({ variables, standIns = {}, doubles = {} }: WorldSettings): string {
  const world = joined('support-file');
  const parts = [constant('VARIABLES', variables), world.body];
  const requires = world.requires.split('\n');
  for (const [part, name, table] of [
    ['stand-ins', 'STAND_INS', standIns],
    ['doubles', 'DOUBLES', doubles],
  ] as const) {
    if (Object.keys(table).length === 0) continue;
    const { requires: more, body } = joined(part);
    requires.push(...more.split('\n'));
    parts.push(constant(name, table), body);
  }
  return [[INTRODUCTION, ...new Set(requires)].join('\n'), ...parts].join('\n\n');
}

function joined(name: string): { requires: string; body: string } {
  return JSON.parse(readFileSync(builtFile(`${name}.json`), 'utf8'));
}

function constant(name: string, table: object): string {
  const sorted = Object.fromEntries(Object.entries(table).sort(([a], [b]) => (a < b ? -1 : 1)));
  return `const ${name} = ${JSON.stringify(sorted, undefined, 2)};`;
}

export const SUPPORT_TYPES = `export function load<T>(importing: () => T, parent?: string): T;
export function guard<T extends object>(declare: T): T;
export function answer<T>(specifier: string, member: string, double: T): T;
${DRIVER_TYPES.map((member) => `export function ${member};\n`).join('')}`;
