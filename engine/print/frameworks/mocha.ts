import { assertStyle, borrowedClock } from './assert-style.js';
import type { Dialect } from './dialect.js';

const cleanUp: Dialect['cleanUp'] = (scope, action) => `${scope.helper('cleanUp', action)};`;

export const mocha: Dialect = {
  ...assertStyle,
  ...borrowedClock(cleanUp),
  group: (scope) => scope.imported('mocha', 'describe'),
  test: (scope) => scope.imported('mocha', 'it'),
  sharesProcess: true,
  cleanUp,
  afterEach: (scope) => scope.imported('mocha', 'afterEach'),
  record: (scope, callback) => scope.helper('recording', callback),
  calls: (_scope, callback) => `${callback}.calls`,
};
