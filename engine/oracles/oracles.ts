import { backtracking } from './faults/backtracking.js';
import { internalError } from './faults/internal-error.js';
import { pollution } from './faults/pollution.js';
import { hang, stackOverflow } from './faults/runaway.js';
import { uncaughtError } from './faults/uncaught.js';
import { dataEquality, orderAgreement } from './laws/agreement.js';
import { aliasing } from './laws/aliasing.js';
import { argumentsKept } from './laws/arguments.js';
import { clone } from './laws/clone.js';
import { collection } from './laws/collection.js';
import { commutativity } from './laws/commutativity.js';
import { comparison } from './laws/comparison.js';
import { container } from './laws/container.js';
import { declaredType } from './laws/declared-type.js';
import { idempotence } from './laws/idempotence.js';
import { inheritance } from './laws/inheritance.js';
import { invariant } from './laws/invariant.js';
import { inverse } from './laws/inverse.js';
import { platformInverse } from './laws/platform.js';
import { printing } from './laws/printing.js';
import { reparse } from './laws/reparse.js';
import { repeatability } from './laws/repeatability.js';
import { roundTrip } from './laws/round-trip.js';
import { siblings, syncAndAsync } from './laws/siblings.js';
import type { Oracle } from './oracle.js';

/** These judge a run that failed from its probes, and run nothing themselves. */
export const FAULTS: readonly Oracle[] = [internalError, stackOverflow, hang];

/** These judge a run that returned, by making further calls. */
export const LAWS: readonly Oracle[] = [
  invariant,
  collection,
  container,
  comparison,
  orderAgreement,
  dataEquality,
  commutativity,
  roundTrip,
  inverse,
  reparse,
  platformInverse,
  idempotence,
  siblings,
  syncAndAsync,
  repeatability,
  argumentsKept,
  aliasing,
  inheritance,
  clone,
  printing,
  declaredType,
];

export const ORACLES: readonly Oracle[] = [...FAULTS, backtracking, uncaughtError, pollution, ...LAWS];
