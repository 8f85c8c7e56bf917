import type { AnyNode } from 'acorn';
import { alternativesOf, keyOf, methodOf } from '../../engine/syntax/nodes.js';
import type { Subject } from '../subject.js';
import { type Binding, bindingOf, isArguments, originOf, originsOf } from '../syntax/bindings.js';
import { binderOf, ownerOf, type Routine } from '../syntax/tree.js';
import { versionAt } from '../syntax/versions.js';

/** Whose state an object is part of. */
export type Root =
  /** `field` is the receiver's property that leads to the object, unless it is the receiver itself. */
  | { readonly kind: 'receiver'; readonly of: Routine; readonly field?: string }
  | { readonly kind: 'argument'; readonly of: Routine; readonly index: number }
  /** A variable that inner functions of `of` keep between their calls. */
  | { readonly kind: 'variable'; readonly of: Routine; readonly field: string }
  /** `of` declares the variable that leads to it, unless that is a global. */
  | { readonly kind: 'module'; readonly of?: Routine };

/** Built-in methods that hand out a part of their receiver. */
const SELECTORS = new Set(['get', 'at', 'find', 'findLast', 'pop', 'shift']);
const MAX_ROOTS = 6;

export function createRoots({ loaders, resolver }: Subject): (node: AnyNode) => readonly Root[] {
  const known = new Map<Binding, readonly Root[]>();

  function rootsOf(node: AnyNode): readonly Root[] {
    return alternativesOf(node).flatMap((value): readonly Root[] => {
      switch (value.type) {
        case 'ThisExpression':
        case 'Super':
          return [{ kind: 'receiver', of: binderOf(ownerOf(value)) }];
        case 'MemberExpression':
          if (isArguments(value.object)) {
            return [{ kind: 'argument', of: binderOf(ownerOf(value)), index: Number(keyOf(value)) || 0 }];
          }
          return rootsOf(value.object).map((root) => into(root, keyOf(value)));
        case 'CallExpression':
          return value.callee.type === 'MemberExpression' && SELECTORS.has(methodOf(value) ?? '')
            ? rootsOf(value.callee.object).map((root) => into(root, undefined))
            : [];
        case 'Identifier': {
          const binding = bindingOf(value);
          if (!binding) return value.name === 'undefined' ? [] : [{ kind: 'module' }];
          // After `list = [...list]`, a change to `list` is no longer one to the argument.
          const version =
            binding.parameter && !loaders.has(binding.routine) ? versionAt(binding, value.start) : undefined;
          const assigned = version && originOf(version)?.from;
          return assigned && assigned.type !== 'Argument' ? rootsOf(assigned) : rootsOfVariable(binding);
        }
        default:
          return [];
      }
    });
  }

  function rootsOfVariable(binding: Binding): readonly Root[] {
    const found = known.get(binding);
    if (found) return found;
    known.set(binding, []);
    const { routine, declaration, name } = binding;
    const isLibrary = declaration !== undefined && resolver.entityAt(declaration).instance !== undefined;
    if (loaders.has(routine) || isLibrary) known.set(binding, [{ kind: 'module', of: routine }]);
    else {
      const roots = originsOf(binding).flatMap(({ from, path }): readonly Root[] =>
        from.type === 'Argument'
          ? [{ kind: 'argument', of: from.of, index: from.index }]
          : rootsOf(from).map((root) => (path.length > 0 ? into(root, path[0]) : root)),
      );
      known.set(
        binding,
        roots.length > 0 ? roots.slice(0, MAX_ROOTS) : [{ kind: 'variable', of: routine, field: name }],
      );
    }
    return known.get(binding)!;
  }

  return rootsOf;
}

/** The root of the property `key` of an object that has `root`. */
export function into(root: Root, key: string | undefined): Root {
  if (root.kind !== 'receiver' || root.field !== undefined) return root;
  return key === 'constructor' ? { kind: 'module' } : { ...root, field: key ?? '*' };
}
