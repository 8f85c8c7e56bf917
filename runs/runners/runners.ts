import type { RunnerName } from './choose.js';
import { jest } from './jest.js';
import { mocha } from './mocha.js';
import { node } from './node.js';
import type { Runner } from './runner.js';
import { script } from './script.js';
import { tap } from './tap.js';
import { vitest } from './vitest.js';

export const RUNNERS: Record<RunnerName, Runner> = { node, tap, mocha, jest, vitest, script };
