/** Moves the real clock, so that a test which depends on today's date gives itself away. */
export function shiftClock(milliseconds: number): void {
  const RealDate = Date;
  const realNow = RealDate.now;
  const now = (): number => realNow() + milliseconds;
  RealDate.now = now;
  globalThis.Date = new Proxy(RealDate, {
    apply: () => new RealDate(now()).toString(),
    construct: (target, args, newTarget) => Reflect.construct(target, args.length > 0 ? args : [now()], newTarget),
  });
  RealDate.prototype.constructor = Date;
}
