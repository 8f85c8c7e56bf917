import type { Access } from '../model/test-case.js';
import { printMember } from './literals.js';
import type { Scope } from './scope.js';
import { chain } from './statement.js';

export interface Looking {
  readonly scope: Scope;
  readonly chaining: boolean;
  /** The argument lists of a recording callback. */
  calls(scope: Scope, callback: string): string;
}

/** The expression that follows `path` from `root`. */
export function printPath(root: string, path: readonly Access[], { scope, chaining, calls }: Looking): string {
  return path.reduce((code, access) => {
    switch (access.kind) {
      case 'field':
        return chain(code, printMember(access.key), chaining);
      case 'call':
        return `${chain(code, printMember(access.key), chaining)}()`;
      case 'keyed':
        return chain(code, `[${scope.exported(access.of)}]`, chaining);
      case 'slice':
        return `${chain(code, '.slice', chaining)}(${[access.start, access.end ?? []].flat().join(', ')})`;
      case 'text':
        return `await ${chain(code, '.text', chaining)}()`;
      case 'spread':
        return `[...${chaining ? `(${code} ?? [])` : code}]`;
      case 'fields':
        return `{ ...${code} }`;
      case 'calls':
        return calls(scope, code);
      default:
        return `${scope.imported('node:fs')}.readFileSync(${code}, 'utf8')`;
    }
  }, root);
}
