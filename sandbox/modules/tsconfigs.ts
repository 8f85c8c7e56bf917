import path from 'node:path';
import { createPathsMatcher, findTsconfig, parseTsconfig } from 'get-tsconfig';
import type { CompilerOptions } from '../compile/transpile.js';
import { isInside, isInstalled } from '../paths.js';

export interface Tsconfig {
  readonly options: CompilerOptions;
  /** Where `paths` and `baseUrl` say that a specifier may be. */
  candidates(specifier: string): string[];
}

const NONE: Tsconfig = { options: {}, candidates: () => [] };

/** The tsconfig that governs each file: the package's for its own, and the nearest for another workspace's. */
export function createTsconfigs(root: string, own: string | undefined): (file: string) => Tsconfig {
  const parsed = new Map<string, Tsconfig>();
  return (file) => {
    const inside = isInside(root, file);
    if (isInstalled(inside ? path.relative(root, file) : file)) return NONE;
    const config = inside ? own : findTsconfig(path.dirname(file));
    if (!config) return NONE;
    if (!parsed.has(config)) parsed.set(config, read(config));
    return parsed.get(config)!;
  };
}

function read(file: string): Tsconfig {
  try {
    const config = parseTsconfig(file);
    return {
      options: config.compilerOptions ?? {},
      candidates: createPathsMatcher({ path: file, config }) ?? NONE.candidates,
    };
  } catch {
    // The package's own was checked when it was found. Another's may extend what is not installed.
    return NONE;
  }
}
