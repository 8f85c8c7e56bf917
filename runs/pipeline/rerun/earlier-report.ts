import path from 'node:path';
import type { Report } from '../../report/report.js';
import { readIfPresent } from '../../suite/manifest.js';

/** What the last run left in the folder. It only spares work, so one that cannot be read counts as none. */
export function earlierReport(reportDir: string): Partial<Report> {
  try {
    return JSON.parse(readIfPresent(path.join(reportDir, 'report.json')) ?? '') ?? {};
  } catch {
    return {};
  }
}
