import type { ClassList, LiveClass } from '../../../engine/analysis/class-list.js';
import { groupBy } from '../../../engine/group-by.js';
import type { Subject } from '../../../sandbox/subject.js';
import type { Code } from '../../score/measure.js';
import { functionsOf, ownership } from './own-code.js';

/** What is tested and scored on its own. */
export interface Unit {
  /** The name that a class is exported by, numbered where two share it; the file of a module. */
  readonly name: string;
  /** A base class is one that only its subclasses lead to. */
  readonly kind: 'class' | 'base class' | 'module';
  /** Empty for a base class with no code of its own. */
  readonly file: string;
  /** The other names that it answers to. */
  readonly aliases: readonly string[];
  /** Globs for the operations that are its targets. */
  readonly only: readonly string[];
  /** The ids of the operations of others that are the only way into some of its code. */
  readonly drivers: readonly string[];
  readonly code: Code;
}

/** The exported classes, then their bases, then the modules of functions. */
export function unitsOf(subject: Subject, classList: ClassList): Unit[] {
  const { classes } = classList;
  const owned = ownership(subject, classList);
  const descendantsOf = (index: number): LiveClass[] =>
    classes.flatMap((other, at) => (other.parent === index ? [other, ...descendantsOf(at)] : []));

  const classUnits = classes.map((live, index): Unit => {
    const own = functionsOf(live);
    const file = subject.targets[own[0] ?? -1]?.file ?? live.module ?? '';
    const files = [...new Set([file, live.module ?? file])];
    // Through a subclass, a class that can be built needs only what is inherited. Any other needs every way in.
    const inherited = descendantsOf(index).flatMap(({ names, operations }) =>
      live.isConcrete
        ? operations.filter(({ id, fn }) => own.includes(fn) || id.startsWith('new ')).map(({ id }) => id)
        : names[0]!,
    );
    return {
      name: live.names[0]!,
      kind: live.module === undefined ? 'base class' : 'class',
      file,
      aliases: live.names.flatMap((name) => [name, ...files.map((one) => `${one}#${name}`)]),
      only: [live.names[0]!, ...inherited].map(literally),
      drivers: live.drivers,
      code: owned.classes[index]!,
    };
  });
  const modules = [...groupBy(classList.functions, ({ file }) => file)].map(
    ([file, functions]): Unit => ({
      name: file,
      kind: 'module',
      file,
      aliases: functions.flatMap(({ id }) => [id, `${file}#${id}`]),
      // The file's path would also take in the methods of its classes, and would miss a wrapped function.
      only:
        classUnits.some((unit) => unit.file === file) || functions.some(({ fn }) => subject.targets[fn]!.file !== file)
          ? functions.map(({ id }) => literally(id))
          : [literally(file)],
      drivers: [],
      code: owned.ofModule(file),
    }),
  );
  return [...classUnits, ...modules];
}

/** The glob that matches `name` alone. */
function literally(name: string): string {
  return name.replace(/[\\*?{}()!+@|]/g, '\\$&');
}
