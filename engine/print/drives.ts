import { traitsOf } from '../model/operation.js';
import type { Sequence } from '../model/sequence.js';

/** Marks the checking form of a test that sends a request or runs a script, which gets more time. */
export const DRIVES = '/* drives */';

export const drives = (sequence: Sequence): boolean =>
  sequence.some(({ operation }) => traitsOf(operation).does === 'drive');

export const markOf = (sequence: Sequence): string => (drives(sequence) ? DRIVES : '');
