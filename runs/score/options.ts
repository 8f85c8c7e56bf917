import path from 'node:path';
import { isFolder } from '../../sandbox/paths.js';
import { checkOptions } from '../config/check-options.js';
import { InputError } from '../input-error.js';

const USUAL_TIMEOUT_MS = 120_000;

/** How a suite is measured, as typed. */
export interface ScoringFlags {
  readonly mutants?: string;
  readonly faulty?: string;
  readonly timeout?: string;
  readonly allowServices?: boolean;
}

export interface Scoring {
  readonly mutants: number | undefined;
  readonly faulty: string | undefined;
  readonly timeoutMs: number;
  readonly allowServices: boolean;
}

export function checkScoring({ mutants, faulty, timeout, allowServices = false }: ScoringFlags, cwd: string): Scoring {
  if (mutants !== undefined && !/^(\d+|all)$/.test(mutants)) {
    throw new InputError(`--mutants cannot be "${mutants}".`, 'Give a whole number, 0 to leave them out, or "all".');
  }
  if (faulty !== undefined && !isFolder(path.resolve(cwd, faulty))) {
    throw new InputError(`--faulty names ${faulty}, which is not a folder.`, 'Give the folder of the faulty package.');
  }
  return {
    mutants: mutants === undefined ? undefined : mutants === 'all' ? Number.POSITIVE_INFINITY : Number(mutants),
    faulty: faulty === undefined ? undefined : path.resolve(cwd, faulty),
    timeoutMs: millisecondsOf(timeout, '--timeout') ?? USUAL_TIMEOUT_MS,
    allowServices,
  };
}

/** A time with its unit, checked as a budget is. */
export function millisecondsOf(time: string | undefined, flag: string): number | undefined {
  return checkOptions({ budget: time }, { folder: '.', name: () => flag }).budget;
}
