import { existsSync } from 'node:fs';
import path from 'node:path';
import { builtFile } from '../../sandbox/built.js';
import { readText } from '../../sandbox/paths.js';
import { InputError } from '../input-error.js';

/** What a config file holds, unchecked. `shown` is its name in messages. */
export async function readConfig(file: string, shown: string): Promise<unknown> {
  if (!existsSync(file)) throw new InputError(`The config file ${shown} does not exist.`, 'Check the path.');
  const isJson = path.extname(file).toLowerCase() === '.json';
  try {
    return isJson ? readJson(file) : await importModule(file);
  } catch (error) {
    const [cause] = (error instanceof Error ? error.message : String(error)).split('\nRequire stack:');
    throw new InputError(
      `${shown} cannot be loaded: ${cause}`,
      isJson ? 'It must be JSON in UTF-8, with no comments or trailing commas.' : 'Correct it, and run again.',
    );
  }
}

function readJson(file: string): unknown {
  const text = readText(file);
  try {
    const content = JSON.parse(text);
    return path.basename(file) === 'package.json' ? content.fossick : content;
  } catch (error) {
    const onLine = (_: string, offset: string) => `on line ${text.slice(0, Number(offset)).split('\n').length}`;
    throw new SyntaxError((error as Error).message.replace(/at position (\d+).*/, onLine));
  }
}

async function importModule(file: string): Promise<unknown> {
  const { createJiti } = await import('jiti');
  const jiti = createJiti(file, {
    fsCache: false,
    moduleCache: false,
    interopDefault: false,
    // So that `defineConfig` can be imported where fossick is run by npx, and not installed.
    alias: { fossick: builtFile('runs/index.js') },
  });
  const exported = await jiti.import<{ default?: unknown } | null>(file);
  return exported?.default ?? exported;
}
