import path from 'node:path';
import { getLineInfo, parse } from 'acorn';
import { analyze } from '../../analyzers/analyze.js';
import { describeType } from '../../analyzers/types/describe.js';

// A pass that gives up is silent for users; here it should be heard.
process.env.FOSSICK_DEBUG = '1';

/** Parses `{ path: code }` as the loader would. */
export function sourcesOf(codes) {
  return Object.entries(codes).map(([file, code]) => {
    const format = /^\s*(import|export)\s/m.test(code) ? 'module' : 'commonjs';
    const comments = [];
    const sourceType = format === 'module' ? 'module' : 'commonjs';
    const program = parse(code, { ecmaVersion: 'latest', sourceType, ranges: true, onComment: comments });
    const imports = new Map();
    for (const [, specifier] of code.matchAll(/['"](\.\.?\/[^'"]*)['"]/g)) {
      const base = path.posix.join(path.posix.dirname(file), specifier);
      const found = [base, `${base}.js`, `${base}/index.js`].find((candidate) => candidate in codes);
      if (found) imports.set(specifier, found);
    }
    return { path: file, text: code, code, format, program, comments, imports, locate: (at) => getLineInfo(code, at) };
  });
}

/** The facts of one file's code, or of several files. */
export function factsOf(codes, input = {}) {
  const files = sourcesOf(typeof codes === 'string' ? { 'index.js': codes } : codes);
  return analyze({ root: '.', files, entries: [], typings: {}, ...input });
}

export function functionNamed(facts, name) {
  return facts.functions.find((candidate) => candidate.name === name);
}

/** The `used` or `declared` types of parameters, as text. */
export function typesOf({ parameters }, source) {
  return parameters.map((parameter) => describeType(parameter[source], 6));
}
