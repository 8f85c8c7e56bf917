import { readFileSync } from 'node:fs';

/** What the support file holds of the project. */
export interface WorldSettings {
  readonly variables: Readonly<Record<string, string>>;
}

const INTRODUCTION = `//
// The tests in this folder run in the world in which they were recorded. While one runs, and while it loads the code:
// - process.env holds VARIABLES and nothing else; .env files, keys and the home folder look absent;
// - a connection, a new process or a write outside the test's temporary folder fails it, even if the error is caught.
// Other tests in the same process are not affected.`;

/** The text of the support file, below its first line. The build joins its code from `isolation/`. */
export function printSupportFile({ variables }: WorldSettings): string {
  const { requires, body } = JSON.parse(readFileSync(new URL('../support-file.json', import.meta.url), 'utf8'));
  const sorted = Object.fromEntries(Object.entries(variables).sort(([a], [b]) => (a < b ? -1 : 1)));
  return [`${INTRODUCTION}\n${requires}`, `const VARIABLES = ${JSON.stringify(sorted, undefined, 2)};`, body].join(
    '\n\n',
  );
}

export const SUPPORT_TYPES = `export function load<T>(importing: () => T, parent?: string): T;
export function guard<T extends object>(declare: T): T;
`;
