import { createHash } from 'node:crypto';
import path from 'node:path';
import { visible } from '../../visible.js';
import type { Report, ReportedFinding } from '../report.js';
import { findingText, findingTitle } from './wording.js';

export interface SarifContext {
  readonly version: string;
  /** The package's folder, relative to the repository, with `/`: code scanning looks for files from there. */
  readonly prefix: string;
}

const HELP =
  'The message has the calls, and the report has a failing test of them in findings/. `fossick replay` says whether a fix holds. If the behaviour is meant, list the finding under "accept" in the config.';

const digestOf = (id: string): string => createHash('sha256').update(id).digest('hex').slice(0, 16);

/** The findings that hold, in SARIF 2.1.0. A code-scanning service closes an alert once its finding is absent. */
export function sarifOf({ findings, coverage }: Report, { version, prefix }: SarifContext): string {
  const kinds = [...new Set(findings.map(({ kind }) => kind))];
  const rules = kinds.map((kind) => ({
    id: visible(kind),
    shortDescription: { text: `fossick finding: ${visible(kind)}` },
    fullDescription: { text: `Calls that fossick generated show a fault of this kind: ${visible(kind)}.` },
    help: { text: HELP },
  }));
  // Code scanning drops a result that has no place.
  const anywhere = { file: Object.keys(coverage.files)[0] ?? 'package.json', line: 1 };
  const resultOf = (finding: ReportedFinding) => {
    const { file, line } = finding.source ?? anywhere;
    const uri = path.posix.join(prefix, file).split('/').map(encodeURIComponent).join('/');
    return {
      ruleId: visible(finding.kind),
      ruleIndex: kinds.indexOf(finding.kind),
      level: finding.confidence >= 0.8 ? 'error' : 'warning',
      message: { text: inert(`${findingTitle(finding)}\n${findingText(finding)}`) },
      locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: line } } }],
      // GitHub tracks an alert by the second alone. Left to itself it hashes the line, which findings share and edits change.
      partialFingerprints: { 'fossickId/v1': finding.id, primaryLocationLineHash: `${digestOf(finding.id)}:1` },
      baselineState: finding.known ? 'unchanged' : 'new',
    };
  };
  const run = { tool: { driver: { name: 'fossick', version, rules } }, results: findings.map(resultOf) };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, null, 2)}\n`;
}

/** In a SARIF message, `[text](target)` is a link. */
function inert(text: string): string {
  return visible(text).replaceAll('](', '] (');
}
