import type { Settings } from '../config/settings.js';
import { runPipeline } from '../pipeline/pipeline.js';
import type { Controls } from '../progress.js';
import type { PackageResult } from '../report/result.js';
import { Precedents } from '../suite/proof/precedents.js';
import { forEachPackage, type Tour } from './each-package.js';

/** Writes a suite and a report for each package that the target names. */
export function generate(settings: Settings, controls: Controls): Promise<Tour<PackageResult>> {
  const precedents = new Precedents();
  return forEachPackage(settings, controls, (project, own, packages) => {
    // Rounded, so that one workspace fewer is not taken for a request for more tests.
    const budget = settings.budget && Math.ceil(settings.budget / 2 ** Math.floor(Math.log2(packages)));
    return runPipeline({ project, settings: own, controls, asked: { ...settings, budget }, precedents });
  });
}
