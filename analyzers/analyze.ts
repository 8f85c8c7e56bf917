import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Facts } from '../engine/model/facts.js';
import { attempt } from './attempt.js';
import { mineConstants } from './constants/mine.js';
import { examplesIn } from './docs/examples.js';
import { readDocumentation } from './docs/jsdoc.js';
import { snippetsOfComment, snippetsOfMarkdown } from './docs/snippets.js';
import { eventsOf } from './events.js';
import { describeFunctions } from './functions.js';
import type { AnalysisInput } from './input.js';
import { platformOf } from './platform.js';
import { schemaExamplesOf } from './schemas/examples.js';
import { readSubject } from './subject.js';
import { createExpressionTypes } from './types/expressions.js';
import { createParameterReader } from './usage/parameters.js';
import { declareWrapped } from './wrapped.js';

/** Learns what it can about the subject without running it. The same input gives the same facts. */
export async function analyze(input: AnalysisInput): Promise<Facts> {
  const subject = readSubject(input.files);
  const docs = readDocumentation(subject);
  const readme = input.readme === undefined ? '' : await readFile(input.readme, 'utf8').catch(() => '');
  const examples = examplesIn(
    [...snippetsOfMarkdown(readme), ...docs.comments.flatMap(snippetsOfComment)],
    input.entries[0],
  );
  const constants = mineConstants(subject, examples);
  const types = createExpressionTypes(subject);
  const parametersOf = createParameterReader(subject, types);
  const facts: Facts = {
    constants: constants.all,
    functions: describeFunctions(subject, { constants, docs, types, parametersOf }),
    declarations: declareWrapped(subject, docs, parametersOf),
    types: docs.types,
    examples,
    schemaExamples: attempt(() => schemaExamplesOf(subject.files), []),
    events: eventsOf(subject.files),
    platform: platformOf(subject.files),
  };

  const typed = typedModulesOf(input);
  if (typed.length === 0) return facts;
  const { withDeclaredTypes } = await import('./declared/declared.js');
  return attempt(() => withDeclaredTypes(facts, input, typed), facts);
}

/** For each entry, its TypeScript source or else its declaration file. */
function typedModulesOf({ root, entries, typings }: AnalysisInput): string[] {
  const modules = entries.flatMap(({ module }) =>
    /\.[cm]?tsx?$/.test(module) ? path.resolve(root, module) : (typings[module] ?? []),
  );
  return [...new Set(modules)];
}
