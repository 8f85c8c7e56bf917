import type { RuntimeTypes } from '../catalog/runtime-types.js';
import { isInputError } from '../execute/callbacks.js';
import type { Execution } from '../execute/execution.js';
import { exportAt, type Holder, isObject } from '../execute/exports.js';
import { detailsOf, type Thrown } from '../model/test-case.js';
import type { Entry, Value } from '../model/value.js';
import type { Probes } from '../world.js';
import { equals } from './assertions.js';
import { fieldsOfError, globalClassOf } from './errors.js';
import { isQuotable, NO_SNAPSHOT, snapshot } from './snapshot.js';

const LARGEST_FIELD = 12;

/** What a test can say of `error`. `isStable` tells whether a text would be the same in another run. */
export function describeThrown(
  error: unknown,
  types: RuntimeTypes,
  probes: Probes,
  isStable: (text: string) => boolean,
): Thrown {
  const isOwn = (one: Error) =>
    (probes.isDeliberate(one) || isInputError(one)) &&
    typeof one.message === 'string' &&
    !quotesEngine(one.message) &&
    isQuotable(one.message) &&
    isStable(one.message);
  const written = (live: unknown) =>
    snapshot(live, LARGEST_FIELD, { isUnstable: (part) => !isStable(String(part)), nameOf });
  const nameOf = (live: unknown): Value => {
    const isPlain =
      live instanceof Error && /^(Type|Range)?Error$/.test(live.constructor.name) && fieldsOfError(live).length === 0;
    return isPlain && isOwn(live) ? { kind: 'error', type: live.name as 'Error', message: live.message } : undefined;
  };
  const value = error instanceof Error ? NO_SNAPSHOT : written(error);
  if (value !== NO_SNAPSHOT) return { value };
  if (!isObject(error)) return {};

  const exported = types.exportedClassOf(error);
  const { message, name, code } = error;
  const hasCode = typeof code === 'string' || typeof code === 'number';
  // The fields of a failed assertion are Node's.
  const keys =
    probes.isDeliberate(error) && code !== 'ERR_ASSERTION'
      ? fieldsOfError(error).filter((key) => key !== 'code' || !hasCode)
      : [];
  const fields = keys
    .map((key) => [key, written(error[key])] as const)
    .filter(([, part]) => part !== NO_SNAPSHOT) as Entry[];
  const global = error instanceof Error ? globalClassOf(error) : undefined;
  return {
    ...(exported ? { exported } : global && { global }),
    ...(isOwn(error as Holder & Error) && { message: message as string }),
    ...(!exported && typeof name === 'string' && name !== global && { name }),
    ...(hasCode && { code }),
    ...(fields.length > 0 && { fields }),
  };
}

/** Whether the error that `execution` ended in passes a test that expects `thrown`. */
export function matchesThrown(execution: Execution, thrown: Thrown): boolean {
  const { error, instance } = execution;
  if ('value' in thrown) return equals(execution, error, thrown.value);
  const type: unknown = thrown.exported
    ? exportAt(instance, thrown.exported)
    : thrown.global && Reflect.get(globalThis, thrown.global);
  if (type === undefined ? thrown.exported : typeof type !== 'function' || !(error instanceof type)) return false;
  return detailsOf(thrown).every(([key, value]) =>
    equals(execution, (error as Holder | undefined)?.[key as string], value),
  );
}

/** Subjects wrap the errors of `JSON.parse` and the like, whose wording changes between Node versions. */
function quotesEngine(message: string): boolean {
  return /Cannot read propert|is not a function$|is not iterable|in JSON at position|is not valid JSON|Unexpected end of JSON|Invalid regular expression: \//.test(
    message,
  );
}
