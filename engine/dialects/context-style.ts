import type { Scope } from '../code/scope.js';
import type { Dialect } from './dialect.js';

/** A statement that calls a method of the running test. */
export const say = (scope: Scope, method: string, ...args: string[]): string =>
  `${scope.context()}.${method}(${args.join(', ')});`;

/** What tap, tape and AVA share. */
export const contextStyle: Pick<Dialect, 'cleanUp' | 'record' | 'calls'> = {
  cleanUp: (scope, action) => say(scope, 'teardown', action),
  record: (scope, callback) => scope.helper('recording', callback),
  calls: (_scope, callback) => `${callback}.calls`,
};
