// Joins the modules of sandbox/isolation/ into the text of the support file that written tests carry.
import { readFileSync } from 'node:fs';
import ts from 'typescript';

const BLANK = '// (blank)';

/** The CommonJS text, with its comments and blank lines, of `entry` and the modules beside it that it imports. */
export function joinSupportFile(entry) {
  const requires = new Set();
  const exported = [];
  const bodies = new Map();
  function add(url) {
    if (bodies.has(url.href)) return;
    // The compiler keeps no blank line, and drops a comment together with the type that follows it.
    const source = readFileSync(url, 'utf8').replace(
      /\n\n(?!(\/\*\*.*\n)?(export )?(interface|type|declare) )/g,
      `\n${BLANK}\n`,
    );
    const compilerOptions = { target: 'es2022', module: 'esnext' };
    const code = ts.transpileModule(source, { compilerOptions }).outputText;
    const body = code.replace(/^(import|export) (.*) from '(.*)';\n/gm, (_, keyword, name, specifier) => {
      if (keyword === 'export') exported.push(...name.match(/\w+/g));
      if (specifier.startsWith('.')) add(new URL(specifier.replace(/js$/, 'ts'), url));
      else requires.add(`const ${name} = require('${specifier}');`);
      return '';
    });
    bodies.set(url.href, body);
  }
  add(entry);
  for (const [, name] of bodies.get(entry.href).matchAll(/^export function (\w+)/gm)) exported.push(name);
  const moduleOf = (line) => line.slice(line.indexOf("'"));
  const sorted = [...requires].sort((a, b) => (moduleOf(a) < moduleOf(b) ? -1 : 1));
  const code = [...bodies.values()]
    .join('\n')
    .replaceAll(BLANK, '')
    .replace(/^export /gm, '');
  return JSON.stringify({
    requires: sorted.join('\n'),
    body: [code, ...exported.sort().map((name) => `module.exports.${name} = ${name};`), ''].join('\n'),
  });
}
