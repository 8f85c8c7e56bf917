/** By the words of a variable's name, the first that fits. */
const SUGGESTIONS: readonly (readonly [RegExp, readonly string[]])[] = [
  [/(^|_)(ENV|ENVIRONMENT|MODE|STAGE)$/, ['production', 'development']],
  [/^(CI|DEBUG|VERBOSE)$|(^|_)(IS|NO|USE|SKIP|FORCE|ALLOW|FEATURE|(EN|DIS)ABLED?)(_|$)/, ['true', '1', 'false', '0']],
  [/(^|_)(DATABASE|DB|POSTGRES)_(URL|URI)$/, ['postgres://db.example.com/app']],
  [/(^|_)(URL|URI|ENDPOINT|ORIGIN|API|PROXY)$/, ['https://example.com', 'https://example.com/api/']],
  [/(^|_)(HOST|HOSTNAME|DOMAIN)$/, ['example.com']],
  [/(^|_)PORT$/, ['8080']],
  [/(^|_)(MAX|MIN|NUM|TIMEOUT|TTL|MS|SECONDS|SIZE|LIMIT|COUNT|RETRIES|COLUMNS|WORKERS)(_|$)/, ['5', '100', '0']],
  [/(^|_)LEVEL$/, ['debug', 'error']],
  [/(^|_)VERSION$/, ['1.2.3']],
  [/(^|_)(EMAIL|MAIL)(_|$)/, ['ann@example.com']],
  [/(^|_)(USER|USERNAME|LOGNAME|AUTHOR)$/, ['ann']],
  [/(^|_)(KEY|TOKEN|SECRET|PASSWORD)$/, ['test-value']],
  [/[^S]S$/, ['foo,bar', 'foo']],
];
const ANY = ['foo', 'true', '5'];

/** What a person might set a variable of this name to. */
export function suggestedValues(name: string): readonly string[] {
  const words = name.toUpperCase();
  return SUGGESTIONS.find(([pattern]) => pattern.test(words))?.[1] ?? ANY;
}
