import path from 'node:path';
import { parse } from 'dotenv';
import { isVisible } from '../../sandbox/modules/visible.js';
import { isFile, readText, workspaceRoot } from '../../sandbox/paths.js';
import { createIgnored } from '../../sandbox/secrets/ignored.js';
import { inventInPlace, inventText } from '../../sandbox/secrets/invent.js';
import { looksRandom, namesSecret, passwordIn } from '../../sandbox/secrets/names.js';

const EXAMPLES = ['.env.example', '.env.sample', '.env.template', '.env.dist', 'example.env'];

/** The values of the package's example of an environment, or its monorepo's, and `NODE_ENV=test`. */
export function defaultEnvironment(root: string): Record<string, string> {
  const file = [root, workspaceRoot(root) ?? root]
    .flatMap((folder) => EXAMPLES.map((name) => path.join(folder, name)))
    // An example may be a link to the real thing.
    .find((example) => isFile(example) && isVisible(root, example));
  const values = file ? parse(readText(file)) : {};
  // A pattern such as `.env*` keeps the example out of the repository too.
  if (file && createIgnored(root)(file)) {
    for (const [name, value] of Object.entries(values)) values[name] = inventText(name, value);
  }
  return { ...values, NODE_ENV: 'test' };
}

/** The variables with a stand-in for each secret: one that its name gives away, or the password in an address. */
export function withStandIns(variables: Readonly<Record<string, string>>): Record<string, string> {
  const entries = Object.entries(variables);
  const isSecret = (name: string, value: string) =>
    namesSecret(name) || (/KEY|TOKEN|SECRET/i.test(name) && looksRandom(value));
  const secrets = entries.flatMap(([name, value]) => {
    const password = passwordIn(value);
    if (isSecret(name, value)) return [{ name, value, standIn: inventText(name, value) }];
    return password ? [{ name, value: `:${password}@`, standIn: `:${inventInPlace(name, '.'.repeat(12))}@` }] : [];
  });
  // A short word such as `postgres` is as likely to be the user or the scheme.
  const replaced = (name: string, text: string) =>
    secrets
      .filter((secret) => secret.name === name || !/^([a-z]{0,11}|.{0,5})$/.test(secret.value))
      .toSorted((a, b) => Number(b.name === name) - Number(a.name === name))
      .reduce((rest, { value, standIn }) => (value ? rest.replaceAll(value, () => standIn) : rest), text);
  return Object.fromEntries(entries.map(([name, value]) => [name, replaced(name, value)]));
}
