import { RegExpParser, visitRegExpAST } from '@eslint-community/regexpp';
import type { AnyNode } from 'acorn';
import { lastName } from '../../../engine/syntax/source.js';
import { applyEdit, type Edit } from '../../probes/pattern-edit.js';
import { whenListening } from '../coverage/hints.js';
import { canHold, replacing } from '../rewrite/calls.js';
import { isCallOf } from './literals.js';
import type { Mutator, Site } from './mutator.js';

/** A longer pattern is a table of characters, and its mutants would outnumber those of the code. */
const LONGEST = 2000;
const MATCHING = /^(test|exec|match|matchAll|search|replace|replaceAll|split)$/;

/** Drops an anchor or a quantifier, or negates a class or a lookaround. */
function editsOf(source: string, flags: string): Edit[] {
  const edits: Edit[] = [];
  const mode = { unicode: flags.includes('u'), unicodeSets: flags.includes('v') };
  const isValid = (edit: Edit) => {
    try {
      return new RegExp(applyEdit(source, edit), flags).source !== '(?:)';
    } catch {
      return false;
    }
  };
  try {
    visitRegExpAST(new RegExpParser().parsePattern(source, 0, source.length, mode), {
      onAssertionEnter(node) {
        if (node.kind === 'start' || node.kind === 'end') edits.push([node.start, node.end, '']);
        if (node.kind !== 'lookahead' && node.kind !== 'lookbehind') return;
        const at = node.start + (node.kind === 'lookahead' ? 2 : 3);
        edits.push([at, at + 1, node.negate ? '=' : '!']);
      },
      onQuantifierEnter: ({ element, end }) => edits.push([element.end, end, '']),
      onCharacterClassEnter: ({ start, negate }) =>
        edits.push([start + 1, start + (negate ? 2 : 1), negate ? '' : '^']),
      onCharacterSetEnter(node) {
        if (node.kind === 'any') return;
        const letter = node.raw[1]!;
        edits.push([node.start + 1, node.start + 2, node.negate ? letter.toLowerCase() : letter.toUpperCase()]);
      },
    });
  } catch {
    // A string given to `RegExp` need not be a valid pattern.
  }
  return edits.filter(isValid);
}

/** Whether `node` is a call that matches a text against a pattern, in a form that lets both be shown to the runtime. */
function isMatch(node: AnyNode | undefined) {
  if (node?.type !== 'CallExpression' || node.optional || node.callee.type !== 'MemberExpression') return undefined;
  const [argument] = node.arguments;
  const { callee } = node;
  const method = lastName(callee) ?? '';
  if (!argument || argument.type === 'SpreadElement' || !MATCHING.test(method) || !canHold(callee)) return undefined;
  return { callee, argument, method };
}

function isOnlyMatched({ node, parent, ancestors }: Site): boolean {
  return isMatch(parent)?.argument === node || isMatch(ancestors.at(-2))?.callee.object === node;
}

export const pattern: Mutator = (site) => {
  const { node, parent } = site;
  if (node.type !== 'Literal') return undefined;
  const [first, second] = parent?.type === 'NewExpression' && isCallOf(parent, 'RegExp') ? parent.arguments : [];
  const source = node.regex?.pattern ?? (first === node ? node.value : undefined);
  if (typeof source !== 'string' || source.length > LONGEST) return undefined;
  const flags = node.regex?.flags ?? (second?.type === 'Literal' ? String(second.value) : '');
  const edits = editsOf(source, flags);
  if (edits.length === 0) return undefined;
  const print = (mutated: string) => (node.regex ? `/${mutated}/${flags}` : JSON.stringify(mutated));
  const escapes = !node.regex || !isOnlyMatched(site);
  return {
    faults: edits.map((edit) => ({ kind: 'pattern', replacement: print(applyEdit(source, edit)) })),
    write: (writer, id, inner) => `(${writer.runtime}.pattern(${id},${inner()},'${JSON.stringify(edits)}',${escapes}))`,
  };
};

/** Has no faults of its own: it shows each match to the runtime, which tries the mutants of the pattern on the text. */
export const match: Mutator = ({ node }) => {
  const call = isMatch(node);
  if (!call) return undefined;
  const { callee, argument, method } = call;
  return {
    faults: [],
    write(writer) {
      const [receiver, value] = [writer.temporary(), writer.temporary()];
      const held = () => `(${receiver}=${writer.value(callee.object)})`;
      const report = `${writer.runtime}.matching(${receiver},${value},${method === 'test'})`;
      return replacing(writer, node, [
        [callee, () => writer.inside(callee, () => replacing(writer, callee, [[callee.object, held]]))],
        [
          argument,
          () =>
            `(${value}=${writer.value(argument)},${report},${whenListening(writer, `asked("${method}",${receiver},${value})`)},${value})`,
        ],
      ]);
    },
  };
};
