import { ava } from './adapters/ava.js';
import { jest } from './adapters/jest.js';
import { mocha } from './adapters/mocha.js';
import { node } from './adapters/node.js';
import { tap } from './adapters/tap.js';
import { tape } from './adapters/tape.js';
import { vitest } from './adapters/vitest.js';
import type { Runner } from './runner.js';

export type Framework = 'node' | 'vitest' | 'jest' | 'mocha' | 'tap' | 'ava' | 'tape';

/** @internal Where a project shows signs of several, the earliest is taken. */
export const RUNNERS: { readonly [Name in Framework]: Runner<Name> } = { node, vitest, jest, mocha, tap, ava, tape };
export const FRAMEWORKS = Object.keys(RUNNERS) as Framework[];
