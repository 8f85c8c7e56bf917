import path from 'node:path';
import { decode, encode } from '../../engine/model/codec.js';
import type { Finding } from '../../engine/model/finding.js';
import { InputError } from '../input-error.js';
import { readIfPresent } from '../suite/manifest.js';

const FORMAT = 1;

/** Where the findings of the last run are kept as data, beside their tests. */
export function storeOf(reportDir: string): string {
  return path.join(reportDir, 'findings', 'findings.json');
}

export function printStore(findings: readonly Finding[]): string {
  return `${encode({ fossickFindings: FORMAT, findings })}\n`;
}

/** The findings that the last run wrote into `reportDir`. Undefined if it has no such file. */
export async function readFindings(reportDir: string): Promise<Finding[] | undefined> {
  const file = storeOf(reportDir);
  const text = readIfPresent(file);
  if (text === undefined) return undefined;
  const refuse = (why: string, next = 'Delete it, or choose another folder with --report-dir.') =>
    new InputError(`${file} ${why}.`, next);
  let content: { fossickFindings?: unknown; findings?: unknown } | null;
  try {
    content = decode(text);
  } catch {
    throw refuse('is not valid JSON');
  }
  if (typeof content?.fossickFindings !== 'number') throw refuse('was not written by fossick');
  if (content.fossickFindings !== FORMAT)
    throw refuse(`has format ${content.fossickFindings}, and this version of fossick reads format ${FORMAT}`);
  if (Array.isArray(content.findings) && content.findings.length === 0) return [];
  const parsed = (await import('../stored/finding-schema.js')).findingSchema.array().safeParse(content.findings);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  throw refuse(`is damaged at findings.${issue!.path.join('.')} (${issue!.message})`);
}
