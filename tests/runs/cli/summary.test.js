import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { Chalk } from 'chalk';
import t from 'tap';
import { FOREIGN } from '../../../engine/search/obstacles.js';
import { progressDisplay } from '../../../runs/cli/progress-display.js';
import { summary } from '../../../runs/cli/summary/summary.js';
import { HOSTILE, largeReport, sampleReport } from '../../support/sample-report.js';

const ROOT = path.resolve('/project');
const CONTROL = /[^\P{Cc}\n]|[\p{Cs}\u202e]/u;

function printed(report, cwd = ROOT) {
  const result = { report, root: ROOT, reportDir: path.join(ROOT, 'report') };
  return summary(result, { paint: new Chalk({ level: 0 }), width: 100 }, cwd);
}

t.test('the summary has every part of a report', async (t) => {
  const text = printed(sampleReport());
  for (const part of [
    /stack\.js +66\.6% +50\.0% +50\.0%/,
    /Mutation score 75\.0%.*\n.*stack\.js:5 .*>= 9999/,
    /stack\.js:5 +\[size\] +this\.items\.length > 9999\n +Supply a factory/,
    /Stack#save, Stack#load\n +It writes files\./,
    /a\.js → config\.js: TOKEN is not set\n +b\.js → config\.js: TOKEN is not set\n +Add to the config/,
    /push\(0\);\n +before +0\n +now +1/,
    /stack\.peek\(\);\n +expected .*\n +actual +TypeError.*\n +at +stack\.js:9 +return/,
    /2 findings on input that the code is probably not meant to take/,
    /tests +test.stack\.test\.js\n +run +node --test test\n +report +report.index\.html/,
    /seed 42.*123,456 sequences\n +sandbox +a separate process, with vm2 \(it uses only plain ECMAScript\)\n.*stopped early/,
  ]) {
    t.match(text, part);
  }
});

t.test('a clean run prints no empty section', async (t) => {
  const nothing = { uncovered: [], changes: [], findings: [], untested: [], loadFailures: [], doubtful: 0 };
  const text = printed({ ...sampleReport(), ...nothing, ended: 'budget' });
  t.notMatch(text, /uncovered|behaviour|finding|untested|not load|stopped|update/);
});

t.test('paths are as seen from where the command was typed', async (t) => {
  const text = printed(sampleReport(), path.dirname(ROOT));
  t.match(text, /tests +project.test.stack\.test\.js\n.*\n +report +project.report/);
});

t.test('a large package gets a short summary', async (t) => {
  const text = printed(largeReport(500, 100));
  t.ok(text.split('\n').length < 90);
  t.match(text, /485 more in the report\n +all files/);
});

t.test("the subject's control characters never reach the terminal", async (t) => {
  const text = printed(sampleReport(HOSTILE));
  t.notMatch(text, CONTROL);
  t.match(text, '\\u001b[2J');
});

function shown(stream, events) {
  let text = '';
  const write = (piece) => {
    text += piece;
  };
  const display = progressDisplay({ ...stream, write });
  for (const event of events) display.show(event);
  display.close();
  return text;
}

const EVENTS = Array.from({ length: 1000 }, (_, index) => ({
  kind: 'progress',
  phase: index < 800 ? 'searching' : 'writing',
  fraction: index / 1000,
  sequences: index * 1000,
  branches: { covered: 9, total: 10 },
}));

t.test('progress is a few plain lines when no one watches', async (t) => {
  const text = shown({}, [{ kind: 'note', message: HOSTILE }, ...EVENTS]);
  t.equal(text.trimEnd().split('\n').length, 5);
  t.match(text, ' 80% writing and checking the tests');
  t.match(text, ' 50% searching: 90.0% of branches, 500,000 sequences\n');
  t.notMatch(text, CONTROL);
});

t.test('on a terminal it is one line that fits, and is cleared', async (t) => {
  process.env.TERM = 'xterm';
  const text = shown({ isTTY: true, columns: 40 }, EVENTS);
  const frames = stripVTControlCharacters(text).split('\r');
  t.notMatch(text, '\n');
  t.match(frames.at(-2), /█.*writing/);
  t.equal(frames.at(-1), '');
  t.ok(frames.every((frame) => frame.length < 40));
});

t.test("a search that was cut short does not say that the project's tests miss nothing", async (t) => {
  const sample = sampleReport();
  const ownTests = {
    files: 1,
    passed: 1,
    failed: 0,
    passedOver: [],
    coverage: sample.coverage,
    additions: [],
    leftOut: 0,
  };
  const report = { ...sample, ownTests, suite: { ...sample.suite, files: [] } };
  t.match(printed(report), 'miss nothing');
  const untested = [{ operation: 'parse', reason: 'the budget ended before its turn' }];
  t.notMatch(printed({ ...report, untested }), 'miss nothing');
});

t.test("another package's function is not listed as untested", async (t) => {
  const untested = [
    { operation: 'new Client', reason: FOREIGN },
    { operation: 'parse', reason: 'it always throws' },
  ];
  const text = printed({ ...sampleReport(), untested });
  t.match(text, /1 operation left untested\s+parse/);
  t.notMatch(text, 'new Client');
});
