import { createRequire } from 'node:module';
import path from 'node:path';

/** Our own package.json, from the source as from the build. */
export const OUR_MANIFEST = createRequire(import.meta.url).resolve('fossick/package.json');

/** The path of a file that the build makes. */
export const builtFile = (name: string): string => path.join(OUR_MANIFEST, '..', 'dist', name);
