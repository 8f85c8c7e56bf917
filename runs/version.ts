import { createRequire } from 'node:module';
import { OUR_MANIFEST } from '../sandbox/built.js';

export const VERSION: string = createRequire(import.meta.url)(OUR_MANIFEST).version;
