import type { LoadFailure } from '../../engine/model/entry.js';

const CONFIG = 'fossick.config.json';
const line = (key: string, value: unknown) => `${JSON.stringify(key)}: ${JSON.stringify(value)}`;

/** A module of a dependency, or of another workspace. */
const isForeign = (name: string) => name.startsWith('../') || name.includes('node_modules/');

/** The config line or the step that would let a module load. */
export function adviceFor({ module, cause, message, chain }: LoadFailure): string | undefined {
  const culprit = chain.findLast((name) => !isForeign(name)) ?? module;
  const omit = `add ${line('omit', [module])} to ${CONFIG}`;
  const addSetup = `add ${line('setup', ['test/setup.js'])} to ${CONFIG}`;
  switch (cause) {
    case 'syntax':
      return /limit of/.test(message) ? `Split the file, or ${omit}.` : `Correct the syntax, or ${omit}.`;
    case 'missing':
      return forMissing(message, omit);
    case 'native':
      return `Native add-ons cannot run in the sandbox. Require it in the function that uses it, or ${omit}.`;
    case 'browser': {
      const [, name = 'the global'] = /(\w+) is not defined/.exec(message) ?? [];
      return `Define ${name} in a file of your own and ${addSetup}, or use it only inside functions.`;
    }
    case 'denied':
    case 'pending':
      if (chain.some(isForeign)) return `In ${culprit}, import that dependency inside the function that uses it.`;
      return `Move what ${culprit} starts as it loads into a function, or behind \`if (process.env.NODE_ENV !== 'test')\`.`;
    case 'endless':
      return `Move the long work in ${culprit} into a function, or ${omit}.`;
    case 'threw': {
      const variables = variablesIn(message);
      if (variables.length === 0) {
        return `If ${culprit} needs settings, add ${line('env', { NAME: 'value' })} to ${CONFIG}; if it needs code to run first, ${addSetup}.`;
      }
      const env = Object.fromEntries(variables.map((name) => [name, 'value']));
      return `Add ${line('env', env)} to ${CONFIG}, or give the values in .env.example.`;
    }
  }
}

function forMissing(message: string, omit: string): string | undefined {
  const [, specifier] = /^Cannot find module '(.*)' imported by/.exec(message) ?? [];
  if (specifier === undefined) return undefined;
  if (/^[./]|^\w:/.test(specifier))
    return `Correct the path, or build that file first. Files of secrets and files outside the project look absent; then ${omit}.`;
  if (message.includes(' is installed, '))
    return "Check the path against that package's `exports`. If the file is generated or built, run the step that makes it.";
  const [name] = /^(@[\w.-]+\/)?\w[\w.-]*(?=\/|$)/.exec(specifier) ?? [];
  if (!name)
    return 'Map it under "paths" in tsconfig.json, "imports" in package.json, or the aliases of the test runner.';
  return `Install the dependencies (\`npm install\`, or \`npm install ${name}\` if it is not listed).`;
}

/** The words of an error that look like names of environment variables. */
export function variablesIn(message: string): string[] {
  const aboutSettings = /\benv|variable|missing|required|must be|not set/i.test(message);
  const words = message.match(aboutSettings ? /\b[A-Z][A-Z\d_]{2,}\b/g : /\b[A-Z][A-Z\d]*(_[A-Z\d]+)+\b/g) ?? [];
  return [...new Set(words)].filter((word) => !/^(ERR_.*|E[A-Z]{4,6}|JSON|URL|API|ENV|NODE_ENV)$/.test(word));
}
