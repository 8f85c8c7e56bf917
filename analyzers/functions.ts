import { type FunctionFacts, NO_CONSTANTS, type Parameter } from '../engine/model/facts.js';
import { UNKNOWN } from '../engine/model/type.js';
import { attempt } from './attempt.js';
import type { MinedConstants } from './constants/mine.js';
import type { Documentation } from './docs/jsdoc.js';
import { analyzePurity } from './purity/effects.js';
import type { Subject } from './subject.js';
import { nameOf, type Routine } from './syntax/tree.js';
import type { ExpressionTypes } from './types/expressions.js';

interface Passes {
  readonly constants: MinedConstants;
  readonly docs: Documentation;
  readonly types: ExpressionTypes;
  parametersOf(routine: Routine): Parameter[];
}

/** The facts of every function and class, file by file in source order. */
export function describeFunctions(subject: Subject, { constants, docs, types, parametersOf }: Passes): FunctionFacts[] {
  const purity = analyzePurity(subject);
  const routines = subject.routines.filter(({ outer }) => outer);
  const indexes = new Map(routines.map((routine, index) => [routine, index]));
  return routines.map((routine) => {
    const used = attempt(() => parametersOf(routine), []);
    const undocumented = { parameters: used, returns: UNKNOWN, internal: false };
    const { parameters, returns, ...marks } = attempt(() => docs.describe(routine, used), undocumented);
    return {
      file: routine.file.path,
      offset: routine.node.start,
      name: nameOf(routine.node),
      parameters,
      returns: returns.kind === 'unknown' ? attempt(() => types.resultOf(routine), UNKNOWN) : returns,
      constants: attempt(() => constants.of(routine), NO_CONSTANTS),
      calls: [...purity.calleesOf(routine)].flatMap((callee) => indexes.get(callee) ?? []).sort((a, b) => a - b),
      effects: purity.effectsOf(routine),
      ...marks,
    };
  });
}
