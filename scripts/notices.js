// The licences of the libraries that the build bundles, which have to go with their code.
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';

/** `files` are the inputs of the bundles. */
export function noticesFor(files) {
  const folders = new Set(files.flatMap((file) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []));
  const notices = [...folders].map((folder) => {
    const read = (file) => readFileSync(path.join(folder, file), 'utf8').trim();
    const { name, version, license } = JSON.parse(read('package.json'));
    const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`${name} ${version} (${license})`, ...texts.map(read)].join('\n\n');
  });
  return `${[...new Set(notices)].sort().join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
}
