import { NOWHERE, printValue } from '../code/values.js';
import { EPOCH } from '../model/test-case.js';
import { Effect } from '../world.js';
import type { Capture, EffectModule } from './effect.js';

const RealDate = Date;
const { apply, construct, defineProperty, getOwnPropertyDescriptor } = Reflect;

/** The time, the timers and the time zone. */
export const clock: EffectModule = {
  bits: Effect.clock | Effect.timers,
  capture,
  helpers: {
    useFakeClock: (scope, dialect) => ({
      comment: 'Stops the clock at a fixed time during the test.',
      body: dialect.fakeClock(scope, printValue({ kind: 'date', time: EPOCH })),
    }),
    useLocalClock: (scope, dialect) => ({
      comment: 'Stops the clock at a fixed local time during the test.',
      body: dialect.fakeClock(scope, printValue({ kind: 'date', time: EPOCH }, { ...NOWHERE, localTime: true })),
    }),
    useUtc: (scope, dialect) => ({
      comment: 'Sets the time zone to UTC during the test.',
      body: [
        ...(dialect.copiesProcess
          ? [
              '// Jest gives tests a copy of `process`, and only the real one can change the zone.',
              `const { env } = ${scope.imported('node:vm', 'runInThisContext')}('process');`,
            ]
          : ['const { env } = process;']),
        'const { TZ } = env;',
        "env.TZ = 'UTC';",
        dialect.cleanUp(scope, '() => { if (TZ === undefined) delete env.TZ; else env.TZ = TZ; }'),
      ],
    }),
  },
  pins({ steps = [], localTime, utc }, isUsed) {
    const isFaked = isUsed || steps.some(({ ticks }) => ticks?.length);
    return [...(isFaked ? [localTime ? 'useLocalClock' : 'useFakeClock'] : []), ...(utc ? ['useUtc'] : [])];
  },
};

/** Puts `Date` and `Intl` on the virtual clock. Dates stay real ones, with the real prototype. */
function capture({ ledger, standIn }: Capture): void {
  const readClock = (): number => {
    ledger.effects |= Effect.clock;
    return ledger.now;
  };
  function VirtualDate(...args: unknown[]): unknown {
    if (!new.target) return new RealDate(readClock()).toString();
    const given = args.length === 0 ? [readClock()] : args;
    if (new.target !== VirtualDate) return construct(RealDate, given, new.target);
    return given.length === 1 ? new RealDate(given[0] as number) : construct(RealDate, given);
  }
  standIn(RealDate, 'now', () => readClock());
  for (const key of ['prototype', 'now', 'parse', 'UTC']) {
    defineProperty(VirtualDate, key, getOwnPropertyDescriptor(RealDate, key)!);
  }
  defineProperty(RealDate.prototype, 'constructor', { value: VirtualDate });
  standIn(globalThis, 'Date', VirtualDate);
  if (typeof Intl === 'object') installFormats(Intl.DateTimeFormat.prototype, readClock, standIn);
}

/** With no date, a format shows the present. */
function installFormats(prototype: Intl.DateTimeFormat, readClock: () => number, standIn: Capture['standIn']): void {
  const { formatToParts } = prototype;
  const boundFormat = getOwnPropertyDescriptor(prototype, 'format')!.get!;
  standIn(prototype, 'formatToParts', function (this: unknown, date: unknown = readClock()) {
    return apply(formatToParts, this, [date]);
  });
  defineProperty(prototype, 'format', {
    get() {
      const format = apply(boundFormat, this, []) as (date: unknown) => string;
      return (date: unknown = readClock()) => format(date);
    },
  });
}
