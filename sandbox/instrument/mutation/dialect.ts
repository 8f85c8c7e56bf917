import type { AnyNode } from 'acorn';
import type { Mutant } from '../../../engine/model/layout.js';
import type { SourceFile } from '../../../engine/model/source.js';
import { childrenOf, placeOf } from '../../../engine/syntax/source.js';
import { coverageDialect } from '../coverage/dialect.js';
import type { Dialect } from '../rewrite/writer.js';
import type { TargetPlan } from '../targets/plan.js';
import { methodDrop, methodSwap, optionalCall, optionalValue } from './calls.js';
import { authorshipOf } from './compiled.js';
import { endlessLoop, forcedCondition, logic, relation } from './conditions.js';
import { literal, text } from './literals.js';
import { type Mutation, type Mutator, reached } from './mutator.js';
import { number, rounding } from './numbers.js';
import { arithmetic, assignment, unary, update } from './operators.js';
import { match, pattern } from './patterns.js';
import { block, clauses, functionBody, statement } from './removals.js';
import { swap, swapped } from './swaps.js';

/** At most one of these applies to a node, which it takes apart. */
const TAKING_APART = [
  ...[relation, logic, arithmetic, assignment, update, unary, rounding],
  ...[methodSwap, methodDrop, optionalCall, match, endlessLoop, clauses],
];
/** From the inside out. */
const WRAPPING = [
  pattern,
  text,
  number,
  swap,
  swapped,
  literal,
  forcedCondition,
  optionalValue,
  functionBody,
  block,
  statement,
];
const MUTATORS: readonly Mutator[] = [...TAKING_APART, ...WRAPPING];

/** Appends the mutants of `file` to `mutants`, and returns the build that holds them all. */
export function planMutants(file: SourceFile, plan: TargetPlan, mutants: Mutant[]): Dialect {
  const sites = new Map<AnyNode, { mutation: Mutation; id: number }[]>();
  const ancestors: AnyNode[] = [];
  const { isEnum, isWritten } = authorshipOf(file);
  const visit = (node: AnyNode, outer: number) => {
    if (isEnum(node)) return;
    const within = node.type.startsWith('Class') ? outer : (plan.functions.get(node) ?? outer);
    const site = { node, ancestors, parent: ancestors.at(-1), code: file.code };
    for (const mutator of MUTATORS) {
      const mutation = mutator(site);
      if (!mutation) continue;
      const places = mutation.faults.map((fault) => placeOf(file, fault.node ?? node));
      if (places.some((place, at) => !place || !isWritten(mutation.faults[at]!.node ?? node, place))) continue;
      sites.set(node, [...(sites.get(node) ?? []), { mutation, id: mutants.length }]);
      for (const [index, { kind, replacement }] of mutation.faults.entries()) {
        const { start, end } = places[index]!;
        mutants.push({ file: file.path, start, end, kind, replacement, within });
      }
    }
    ancestors.push(node);
    for (const child of childrenOf(node)) visit(child, within);
    ancestors.pop();
  };
  visit(file.program, -1);
  return {
    parameters: coverageDialect.parameters,
    rewrite(writer, node) {
      let write = () => coverageDialect.rewrite(writer, node);
      for (const { mutation, id } of sites.get(node) ?? []) {
        const inner = write;
        write = () => mutation.write?.(writer, id, inner) ?? inner();
      }
      return write();
    },
    enter(writer, node) {
      const emptied = sites.get(node)?.find(({ mutation }) => mutation.returnsAtOnce);
      return emptied ? `if(${reached(writer, emptied.id)})return;` : '';
    },
  };
}
