import { readFileSync } from 'node:fs';
import path from 'node:path';
import { fossick } from './competition.js';

/** No search finds the code by itself. A test can check the error less well than it might, and leave the refund out. */
export const TILL = `class Till {
  #isOpen;
  constructor(code) {
    this.#isOpen = [...String(code)].reduce((sum, letter) => (sum * 31 + letter.charCodeAt(0)) % 99991, 7) === 33769;
    this.total = 0;
  }
  get isOpen() {
    return this.#isOpen;
  }
  add(price) {
    if (!this.#isOpen) throw new Error('the till is shut');
    this.total += price;
    return price < 0 ? 'refund' : 'sale';
  }
}
`;
export const CODE = 'open sesame';

/** Runs a short `generate`, and gives its output, its report and the text of the tests. */
export function generateIn(root, ...flags) {
  const reportDir = path.join(root, 'report');
  const limits = ['--max-sequences', '800', '--jobs', '1', '--report-dir', reportDir];
  const { status, stdout, stderr } = fossick(root, ['generate', ...limits, ...flags]);
  if (status > 1) throw new Error(stderr);
  const report = JSON.parse(readFileSync(path.join(reportDir, 'report.json'), 'utf8'));
  const text = report.suite.files.map((file) => readFileSync(path.join(root, file.path), 'utf8')).join('');
  return { status, output: stdout + stderr, report, text };
}
