import { simple } from 'acorn-walk';
import type { ClassList, LiveClass } from '../../../engine/analysis/class-list.js';
import { groupBy } from '../../../engine/group-by.js';
import type { Mutant, Target } from '../../../engine/model/layout.js';
import type { Place, Position } from '../../../engine/model/source.js';
import { placeOf } from '../../../engine/syntax/source.js';
import type { Subject } from '../../../sandbox/subject.js';
import type { Code } from '../../score/measure.js';

/** Divides the subject's code among its classes and its modules of functions. */
export function ownership(subject: Subject, classList: ClassList) {
  const { targets } = subject;
  const bodies = classBodies(subject);
  const known = new Set([...classList.classes.flatMap(functionsOf), ...classList.functions.map(({ fn }) => fn)]);
  const helpers = new Map(classList.helpers);
  const helpersOf = (functions: readonly number[]) => functions.flatMap((fn) => helpers.get(fn) ?? []);
  const siblings = groupBy([...known], (fn) => targets[fn]!.within);
  const [targetsIn, mutantsIn] = [targets, subject.mutants()].map((all: readonly Place[]) =>
    groupBy([...all.keys()], (id) => all[id]!.file),
  ) as [Map<string, number[]>, Map<string, number[]>];

  const codeWhere = (files: Iterable<string>, holds: (item: Target | Mutant, ownId: number) => boolean): Code => ({
    targets: [...files].flatMap((file) => targetsIn.get(file)?.filter((id) => holds(targets[id]!, id)) ?? []),
    mutants: [...files].flatMap((file) => mutantsIn.get(file)?.filter((id) => holds(subject.mutants()[id]!, -1)) ?? []),
  });
  const isUnder = (fn: number, roots: ReadonlySet<number>): boolean =>
    fn >= 0 && (roots.has(fn) || isUnder(targets[fn]!.within, roots));

  /** Compilers wrap a method, an async one above all, in a function of its own that holds the real body. */
  const unwrapped = (fn: number) => {
    const { within } = targets[fn]!;
    return within >= 0 && !known.has(within) && siblings.get(within)!.length === 1 && targets[within]!.within >= 0
      ? within
      : fn;
  };

  /** Its constructor and members with all that they hold, with class syntax its fields and private methods, and its helpers. */
  function ofClass(live: LiveClass, isOwn: (helper: number) => boolean): Code {
    const functions = functionsOf(live);
    const roots = new Set([...functions, ...live.members.map(unwrapped), ...helpersOf(functions).filter(isOwn)]);
    const places = [
      ...new Set(functions.flatMap((fn) => bodies.get(`${targets[fn]!.offset} ${targets[fn]!.file}`) ?? [])),
    ];
    return codeWhere(
      new Set(functions.map((fn) => targets[fn]!.file)),
      (item, id) => roots.has(id) || isUnder(item.within, roots) || places.some((place) => contains(place, item)),
    );
  }

  // The functions that make the exports, as a UMD wrapper does, run on loading like the top level.
  const loaders = new Set([...known].map((fn) => targets[fn]!.within)).add(-1);
  for (const fn of loaders) loaders.add(targets[fn]?.within ?? -1);
  const isLoader = (fn: number) => loaders.has(fn) && !known.has(fn);

  const classes = classList.classes.map((live) => ofClass(live, (helper) => !isLoader(helper)));
  // A helper that an exported function calls too belongs to both.
  const shared = new Set(helpersOf(classList.functions.map(({ fn }) => fn)));
  const exclusive = classList.classes.map((live) =>
    ofClass(live, (helper) => !isLoader(helper) && !shared.has(helper)),
  );
  const taken = new Set(exclusive.flatMap((code) => code.targets));
  const takenMutants = new Set(exclusive.flatMap((code) => code.mutants));
  /** The functions of a file that are no class's, helpers included. What runs on loading is no test's merit. */
  function ofModule(file: string): Code {
    const code = codeWhere([file], (item, id) => !isLoader(id >= 0 && item.kind === 'function' ? id : item.within));
    return {
      targets: code.targets.filter((id) => !taken.has(id)),
      mutants: code.mutants.filter((id) => !takenMutants.has(id)),
    };
  }

  return { classes, ofModule };
}

export function functionsOf({ constructorTarget, members }: LiveClass): number[] {
  return constructorTarget === undefined ? [...members] : [constructorTarget, ...members];
}

/** The body of each class, by the offset and file of each function target that it defines. */
function classBodies({ files }: Subject): Map<string, Place> {
  const bodies = new Map<string, Place>();
  for (const file of files) {
    simple(file.program, {
      Class({ start, body }) {
        const place = placeOf(file, body);
        const methods = body.body.flatMap((member) => (member.type === 'MethodDefinition' ? member.value.start : []));
        if (place) for (const offset of [start, ...methods]) bodies.set(`${offset} ${file.path}`, place);
      },
    });
  }
  return bodies;
}

function contains(outer: Place, { file, start }: Place): boolean {
  const isBefore = (a: Position, b: Position) => a.line < b.line || (a.line === b.line && a.column < b.column);
  return outer.file === file && !isBefore(start, outer.start) && isBefore(start, outer.end);
}
