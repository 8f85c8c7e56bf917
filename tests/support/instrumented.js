import { getLineInfo, parse } from 'acorn';
import { instrument } from '../../sandbox/instrument/instrument.js';
import { createProbes } from '../../sandbox/probes/probes.js';

export function sourceFile(code, format = 'commonjs') {
  const comments = [];
  const program = parse(code, {
    ecmaVersion: 'latest',
    sourceType: format === 'module' ? 'module' : 'script',
    allowReturnOutsideFunction: true,
    ranges: true,
    onComment: comments,
  });
  const locate = (offset) => (code.length > 20_000 ? { line: 1, column: offset } : { ...getLineInfo(code, offset) });
  return { path: 'subject.js', text: code, code, format, program, comments, imports: new Map(), locate };
}

/** Runs CommonJS `code` with the given free variables, and returns its exports. */
export function evaluate(code, variables = {}) {
  const module = { exports: {} };
  const scope = { module, exports: module.exports, ...variables };
  new Function(...Object.keys(scope), code)(...Object.values(scope));
  return module.exports;
}

/** One build of `code`, with the probes that it reports to. */
export function instrumented(code, build = 'coverage') {
  const subject = instrument([sourceFile(code)]);
  const { targets } = subject;
  const mutants = build === 'mutation' ? subject.mutants() : [];
  const probeSet = createProbes({ targets: targets.length, mutants: mutants.length });
  const output = subject.code('subject.js', build);
  const load = (variables) => evaluate(output, { ...variables, __fossick: probeSet.runtime });
  return { ...probeSet, targets, mutants, output, load };
}
