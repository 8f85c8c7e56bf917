import { createHash } from 'node:crypto';
import { mkdirSync, readdirSync } from 'node:fs';
import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { isFile, isFolder, manifestFields, readText, workspaceRoot } from '../../sandbox/paths.js';
import { VERSION } from '../version.js';
import type { Configuration } from './configuration.js';
import { jsonIn } from './json-output.js';
import type { Start } from './test-script.js';

const CONFIG = /config|rc(\.|$)|workspace|preset|\.opts$|^package\.json$|lock\.(json|yaml)$|\.lock$/;
const RELATIVE = /['"](?:<rootDir>\/|(?=\.\.?\/))([^'"\n]+)['"]/g;
const ENDINGS = ['', '.js', '.ts', '.cjs', '.mjs', '.json', '/index.js', '/index.ts'];

interface Question {
  readonly home: string;
  /** The runner's own folder. */
  readonly installed: string;
  readonly start: Start | undefined;
  readonly env: Readonly<Record<string, string>>;
}

const hashOf = (data: unknown): string => createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, 20);

/** The runner's last answer, if no config has changed since, nor any file that one names. Otherwise it is asked. */
export async function rememberAnswer(question: Question, ask: () => Promise<Configuration>): Promise<Configuration> {
  const { home, installed } = question;
  const modules = path.join(home, 'node_modules');
  const file = path.join(modules, '.cache', 'fossick-runner', `${hashOf([home, installed])}.json`);
  const stored = jsonIn<{ hash: string; answer: Configuration }>(isFile(file) ? readText(file) : undefined);
  if (Array.isArray(stored.answer?.parts) && stored.hash === stateOf(question, stored.answer)) return stored.answer;
  const answer = await ask();
  try {
    if (!isFolder(modules)) return answer;
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileAtomic.sync(file, JSON.stringify({ hash: stateOf(question, answer), answer }));
  } catch {
    // Where dependencies are read-only, the runner is asked each time.
  }
  return answer;
}

function stateOf(question: Question, { parts }: Configuration): string {
  const { home, installed, start } = question;
  const folders = [home, workspaceRoot(home) ?? home, ...parts.map(({ base }) => base)].filter(isFolder);
  const files = new Set([
    ...folders.flatMap((folder) =>
      readdirSync(folder).flatMap((name) => (CONFIG.test(name) ? path.join(folder, name) : [])),
    ),
    ...(start?.args ?? []).map((word) => path.resolve(home, word.replace(/^-.*?=/, ''))),
  ]);
  const hashes: string[] = [];
  for (const file of files) {
    if (!isFile(file)) continue;
    const text = readText(file);
    hashes.push(hashOf([file, text]));
    for (const [, name] of text.matchAll(RELATIVE))
      for (const ending of ENDINGS) files.add(path.resolve(path.dirname(file), name! + ending));
  }
  return hashOf([VERSION, question, manifestFields(installed).version, hashes]);
}
