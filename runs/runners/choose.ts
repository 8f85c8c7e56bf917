import { readText } from '../../sandbox/paths.js';
import { frameworkOf } from './detect.js';
import { installedFolder } from './installed.js';
import { type Framework, RUNNERS } from './runners.js';

export type RunnerName = Framework | 'script';

/** Goes by what the file imports. One that uses a runner's globals gets `preferred`, or else the project's runner. */
export function runnerFor(file: string, home: string, preferred: Framework | undefined): RunnerName {
  const text = readText(file);
  const all = Object.values(RUNNERS);
  for (const [, imported] of text.matchAll(/(?:from|require\s*\(|import\s*\(?)\s*['"]([^'"\n]+)['"]/g)) {
    const name = imported === 'tape' ? 'script' : all.find(({ specifier }) => specifier === imported)?.name;
    if (name) return name;
  }
  const usesGlobals = /^\s*(describe|it|test|suite)(\.\w+)?\s*\(/m.test(text);
  const definesThem = /\b(function|const|let|var|import)\s+(\{[^}]*\b)?(describe|it|test)\b/.test(text);
  if (!usesGlobals || definesThem) return 'script';
  const likely = [preferred, frameworkOf(home)].find((name) => name && RUNNERS[name].globals);
  const withGlobals = all.filter(({ globals }) => globals).reverse();
  const telling = withGlobals.filter(({ globals, transforms }) => transforms && globals!.test(text));
  const order = telling.length > 0 ? telling : withGlobals;
  return likely ?? (order.find(({ name }) => installedFolder(name, home)) ?? order[0]!).name;
}
