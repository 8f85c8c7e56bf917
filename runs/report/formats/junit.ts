import { visible } from '../../visible.js';
import type { Report } from '../report.js';
import { changeText, changeTitle, findingText, findingTitle } from './wording.js';

interface Case {
  readonly name: string;
  readonly failure?: { readonly type: string; readonly message: string; readonly text: string };
}

/** A failing case for each finding and each change, and a passing one for each finding that is fixed. */
export function junitOf(report: Report): string {
  const findings = report.findings.map((finding) => ({
    name: `${findingTitle(finding)} [${finding.id}]`,
    failure: {
      type: finding.known ? 'open finding' : 'new finding',
      message: finding.actual,
      text: findingText(finding),
    },
  }));
  const fixed = (report.fixed ?? []).map((finding) => ({ name: `${findingTitle(finding)} [${finding.id}]` }));
  const changes = report.changes.map((change) => ({
    name: changeTitle(change),
    failure: { type: 'change', message: `before: ${change.before}; now: ${change.now}`, text: changeText(change) },
  }));
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="fossick" time="${report.seconds}">`,
    ...suite(`${report.package} findings`, [...findings, ...fixed], 'no findings'),
    ...suite(`${report.package} behaviour`, changes, 'no change of behaviour'),
    '</testsuites>\n',
  ].join('\n');
}

/** Some CI services take a file without any case for a broken one, so an empty suite gets one that passes. */
function suite(name: string, given: readonly Case[], otherwise: string): string[] {
  const cases: readonly Case[] = given.length > 0 ? given : [{ name: otherwise }];
  const failures = cases.filter(({ failure }) => failure).length;
  return [
    `  <testsuite name="${xml(name)}" tests="${cases.length}" failures="${failures}" errors="0">`,
    ...cases.flatMap(({ name: own, failure }) => {
      const start = `    <testcase classname="${xml(name)}" name="${xml(own)}"`;
      if (!failure) return `${start}/>`;
      const { type, message, text } = failure;
      return [
        `${start}>`,
        `      <failure type="${type}" message="${xml(message)}">${xml(text)}</failure>`,
        '    </testcase>',
      ];
    }),
    '  </testsuite>',
  ];
}

/** XML cannot hold controls or U+FFFE and U+FFFF even as references. */
function xml(text: string): string {
  return visible(text)
    .replace(/[\ufffe\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16)}`)
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
