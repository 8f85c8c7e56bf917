import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { isFile, readText } from '../../sandbox/paths.js';
import type { TestResult } from './file-result.js';

interface JsonResults {
  readonly testResults: readonly {
    readonly name: string;
    readonly message?: string;
    readonly assertionResults: readonly {
      readonly fullName: string;
      readonly status: string;
      readonly failureMessages?: string[];
    }[];
  }[];
}

/** The tests of `file` in a report of jest's form, which vitest shares. */
export function testsInJson(results: string, file: string): TestResult[] | string {
  const { testResults = [] } = jsonIn<JsonResults>(isFile(results) ? readText(results) : undefined);
  const { assertionResults = [], message } = testResults.find(({ name }) => path.resolve(name) === file) ?? {};
  if (assertionResults.length === 0 && message) return stripVTControlCharacters(message);
  return assertionResults
    .filter(({ status }) => status === 'passed' || status === 'failed')
    .map(({ fullName, status, failureMessages }) => ({
      title: fullName,
      passed: status === 'passed',
      message: failureMessages?.[0],
    }));
}

/** A runner that was killed may have left half its report. */
export function jsonIn<T>(text: string | undefined): Partial<T> {
  try {
    return JSON.parse(text ?? '{}');
  } catch {
    return {};
  }
}
