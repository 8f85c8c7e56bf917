const ALWAYS =
  /(^| )(pass(word|wd|phrase)|pwd|secret|secret key base|credentials?|pepper|authorization|dsn|webhook( url)?|(api|access|secret|private|signing|encryption|master|license|auth) ?key( id)?|(api|access|auth|refresh|bearer|session|bot|oauth|jwt|admin) ?token)$/;
/** These also name the parts of a grammar, a table or a keyboard. */
const OFTEN = /(^| )(token|pass|auth|salt)$| key$/;
const STRUCTURAL =
  /(^| )(primary|foreign|sort|partition|range|hash|cache|storage|index|id|row|item|group|map|object|meta|header|hot|short|query|translation|message|label|data|name|parent|public|start|end|open|close|next|last|current|eof) (key|token)$/;
const PLACEHOLDER = /^(pass(word|wd)?|secret|token|test|example|none|null|include|omit|same-origin|string|\W+|x+)$/i;

/** A piece of a regular expression, or a template such as `{0}`, `%s` or `YYYY-MM-DD`. */
const PATTERN =
  /\[\^?[^\]]*\w-\w[^\]]*\]|\\\\[dswb.]|\(\?[:=!<]|\{\d+(,\d*)?\}|%[sd]\b|^[YMDHhms]+([-/:. T][YMDHhms]+)+$/;

const wordsOf = (name: string): string =>
  name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .match(/[a-z]+/g)
    ?.join(' ') ?? '';

/** A long run of letters and digits, as a machine makes them. */
export const looksRandom = (value: string): boolean =>
  (value.match(/[\w+/=-]{16,}/g) ?? []).some((run) => (run.match(/\d[a-z]|[a-z]\d/gi) ?? []).length >= 3);

/** Whether the name says so whatever the value. */
export const alwaysNamesSecret = (name: string): boolean => ALWAYS.test(wordsOf(name));

/** Whether the name of a variable or a setting is that of a secret. `TOKEN_TTL` and `SORT_KEY` are not. */
export function namesSecret(name: string): boolean {
  const words = wordsOf(name);
  return ALWAYS.test(words) || (OFTEN.test(words) && !STRUCTURAL.test(words));
}

/** Whether a string in code or data is a secret. A message, a label and a lexer's `token: 'number'` are not. */
export function isSecret(name: string, value: string): boolean {
  if (value.includes('PRIVATE KEY-----')) return looksRandom(value);
  const words = wordsOf(name);
  if (!namesSecret(name)) return /(^| )(key|keys|tokens|secrets)$/.test(words) && looksRandom(value);
  if (looksRandom(value)) return true;
  if (value.length < 4 || PLACEHOLDER.test(value) || /^(\.{0,2}\/|\$\{|\{\{)/.test(value)) return false;
  if (!ALWAYS.test(words) && !words.endsWith('pass') && PATTERN.test(value)) return false;
  // `ACCESS_TOKEN: 'access_token'` and `RESET_PASSWORD: 'auth/reset-password'` only repeat their names.
  if (!/\d/.test(value) && words.includes(' ') && wordsOf(value).includes(words)) return false;
  if (wordsOf(value) === words && !/\d/.test(value)) return false;
  if (/\s/.test(value)) return /^(bearer|basic|token) \S{6,}$/i.test(value) || isPhrase(words, value);
  return ALWAYS.test(words) || (value.length >= 8 && !/^[a-z_.]+$/i.test(value));
}

/** `secret: 'keyboard cat'`, but not `password: 'Enter a password'`. */
const isPhrase = (words: string, value: string): boolean =>
  /(secret|passphrase)$/.test(words) && !/^[A-Z]|\b(is|must|required|invalid)\b/.test(value);

/** The password in an address such as `postgres://app:password@db`. */
export function passwordIn(value: string): string | undefined {
  const [, password] = /:\/\/[^\s/:@]*:([^\s/@]{4,})@/.exec(value) ?? [];
  return password === undefined || PLACEHOLDER.test(password) || /^[$<{%[]/.test(password) ? undefined : password;
}
