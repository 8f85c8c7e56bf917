import type { ReplacedModule } from '../isolation/doubles.js';
import type { Replacement } from '../module-protocol.js';

export type ReplacedModules = Readonly<Record<string, ReplacedModule>>;

/** Both tables in one, in a fixed order. */
export function mergeReplaced(one: ReplacedModules, other: ReplacedModules): ReplacedModules {
  const modules = [...new Set([...Object.keys(one), ...Object.keys(other)])].map((specifier) => {
    const both = [one[specifier] ?? {}, other[specifier] ?? {}];
    const lists = (['skipped', 'answered', 'names', 'exported'] as const)
      .map((key) => [key, [...new Set(both.flatMap((module) => module[key] ?? []))].sort()] as const)
      .filter(([, list]) => list.length > 0);
    return [specifier, { ...(both.some(({ absent }) => absent) && { absent: true }), ...Object.fromEntries(lists) }];
  });
  return Object.fromEntries(modules);
}

/** What the support file has to know of the replacements that the jobs have made. */
export function replacedModules(
  replacements: Iterable<Replacement>,
  fromSupport: (file: string) => string,
): ReplacedModules {
  let modules: ReplacedModules = {};
  for (const { module, how, member, names, exported } of replacements)
    modules = mergeReplaced(modules, {
      [module]: {
        names,
        exported: exported?.map((text) => text.replace(/(?<= from ).*/s, fromSupport)),
        ...(how === 'absent' ? { absent: true } : { [how]: [member] }),
      },
    });
  return modules;
}
