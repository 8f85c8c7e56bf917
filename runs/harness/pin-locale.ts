type Formatting = (this: unknown, ...args: unknown[]) => unknown;

/** Each holder's methods that take locales, and at which argument. */
const METHODS: readonly [holder: object, names: RegExp, at: number][] = [
  [Intl, /^(Collator|DisplayNames|PluralRules|Segmenter|\w+Format)$/, 0],
  [String.prototype, /^localeCompare$/, 1],
  ...[String, Number, BigInt, Date, Array].map(({ prototype }): [object, RegExp, number] => [
    prototype,
    /^toLocale/,
    0,
  ]),
];

/** Makes the locale that `LANG` names the default one, where Node has taken the system's instead, as on Windows. */
export function pinLocale(language: string): void {
  const locale = language.replace(/\..*/, '').replace('_', '-');
  if (new Intl.Collator().resolvedOptions().locale.slice(0, 2) === locale.slice(0, 2) && process.platform !== 'win32')
    return;
  for (const [holder, names, at] of METHODS) {
    const withLocale = (args: unknown[]) => Object.assign([...args], { [at]: args[at] ?? locale });
    for (const name of Object.getOwnPropertyNames(holder).filter((key) => names.test(key))) {
      const pinned = new Proxy(Reflect.get(holder, name) as Formatting, {
        apply: (real, self, args) => Reflect.apply(real, self, withLocale(args)),
        construct: (real, args, type) => Reflect.construct(real, withLocale(args), type),
      });
      Reflect.set(holder, name, pinned);
    }
  }
}
