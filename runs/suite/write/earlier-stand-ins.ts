import { existsSync } from 'node:fs';
import path from 'node:path';
import { CompileError, parseAs } from '../../../sandbox/compile/parse.js';
import { exportedData } from '../../../sandbox/secrets/exported-data.js';
import type { StandIn } from '../../../sandbox/secrets/stand-in-file.js';
import type { Project } from '../../project/project.js';
import { readIfPresent } from '../manifest.js';
import { sidesOf } from '../source/conflicts.js';

/**
 * The stand-ins in a support file, but for files that git has come to track. Tests that this run does not write still
 * need them, and in a fresh clone they cannot be made again.
 */
export function earlierStandIns({ secrets }: Project, supportFile: string): Record<string, StandIn> {
  const text = readIfPresent(supportFile) ?? '';
  return Object.assign({}, ...(sidesOf(text) ?? [text]).map((side) => standInsOf(side, supportFile, secrets)));
}

function standInsOf(text: string, supportFile: string, secrets: Project['secrets']): Record<string, StandIn> {
  if (!text.includes('const STAND_INS =')) return {};
  const isNeeded = (file: string) => !existsSync(file) || secrets?.isLocal(file) !== false;
  try {
    const standIns = exportedData(parseAs(`${text}\nmodule.exports = STAND_INS;`, ['commonjs']).program);
    return Object.fromEntries(
      Object.entries(standIns as Record<string, StandIn>).filter(([name]) =>
        isNeeded(path.resolve(supportFile, '..', name)),
      ),
    );
  } catch (error) {
    // A file that the user has edited is not written again.
    if (error instanceof CompileError) return {};
    throw error;
  }
}
