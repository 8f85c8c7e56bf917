export type Natural = string | number;

/** An id as MongoDB wants it. */
export const OBJECT_ID = '507f1f77bcf86cd799439011';

/** What a person would pass where a name has one of the words, the most usual first. */
const BY_WORDS: readonly (readonly [words: string, values: readonly Natural[]])[] = [
  ['email mail recipient sender', ['ann@example.com', 'bob.smith@example.org']],
  [
    'url uri href link endpoint location',
    [
      'https://example.com/docs',
      'https://example.com/search?q=tea&page=2',
      'http://ann@example.org:8080/a#top',
      '/docs/intro',
    ],
  ],
  ['origin base', ['https://example.com', '/docs', 10, 2]],
  ['host hostname domain', ['example.com', 'api.example.org', 'localhost']],
  ['protocol scheme', ['https', 'http:']],
  ['ip ipv4 address', ['192.0.2.1', '2001:db8::1']],
  ['query search querystring qs', ['q=tea&page=2', '?sort=name']],
  ['path pathname route', ['/docs/intro', 'src/index.js', 'user.name']],
  ['file filename', ['notes.txt', 'photo.large.png']],
  ['dir folder directory cwd', ['src', 'src/lib']],
  ['ext extension', ['.txt', 'json']],
  ['glob', ['*.js', 'src/**/*.ts']],
  ['uuid guid', ['3f2b8c1e-7d4a-4e6b-9c0d-5a1f2e3b4c5d']],
  ['id uid', [42, 7, 'id-42', 'id-7', OBJECT_ID]],
  ['version semver', ['1.2.3', '2.0.0', '1.2.3-beta.1']],
  ['name username user author owner nickname', ['Ann', 'Bob']],
  ['surname lastname', ['Smith', 'Jones']],
  ['password passphrase secret', ['correct-horse-1', 'battery-staple-2']],
  ['token', ['token-123', 'token-456']],
  ['phone mobile tel', ['+1 202 555 0143']],
  ['title subject heading label', ['Weekly report', 'Release notes']],
  ['text message msg body content description sentence comment summary', ['Hello world', 'The quick brown fox']],
  ['word noun term', ['apple', 'city', 'box']],
  ['slug', ['weekly-report']],
  ['tag category', ['news', 'sport']],
  ['role', ['admin', 'editor']],
  ['event', ['change', 'close']],
  ['key prop property field', ['name', 'size', 'colour']],
  ['prefix', ['pre-']],
  ['suffix', ['-end']],
  ['separator sep delimiter', [',', '-']],
  ['color colour hex', ['#ff8800', '#036', 'rgb(255, 136, 0)']],
  ['locale lang language', ['en-US', 'fr']],
  ['country', ['US', 'FR']],
  ['city', ['Paris', 'Oslo']],
  ['currency', ['USD', 'EUR']],
  ['timezone tz zone', ['Europe/Paris', 'UTC']],
  ['date day birthday', ['2024-03-15', '2023-12-31', 15]],
  ['time timestamp datetime', ['2024-03-15T09:30:00Z', '09:30', 1710495000000]],
  ['mime mimetype contenttype', ['text/html', 'application/json']],
  ['charset encoding', ['utf-8', 'utf8']],
  ['accept', ['text/html', 'text/html, application/json;q=0.8']],
  ['authorization', ['Bearer token-123']],
  ['cookie', ['theme=dark; lang=en']],
  ['method verb', ['GET', 'POST']],
  ['json', ['{"name":"Ann"}', '[1,2]']],
  ['html xml markup', ['<p>Hello <b>world</b></p>']],
  ['markdown md', ['# Title', 'Hello **world**']],
  ['csv', ['name,age\nAnn,30']],
  ['base64', ['SGVsbG8=']],
  ['price amount cost total balance cents fee salary', [100, 250, 19.99]],
  ['percent percentage discount', [20, 50]],
  ['ratio rate alpha opacity probability', [0.5, 0.25]],
  ['quantity qty count times', [3, 2]],
  ['age', [30, 17]],
  ['year', [2024, 1999]],
  ['month', [3, 12]],
  ['port', [8080, 443]],
  ['status', [200, 404]],
  ['ms timeout delay interval duration ttl wait milliseconds', [1000, 250]],
  ['width height columns', [8, 24]],
  ['limit max capacity', [10, 3]],
  ['lat latitude', [48.85, -33.87]],
  ['lng lon longitude', [2.35, 151.21]],
  ['angle degrees hue', [90, 45]],
];

const BY_WORD = new Map(BY_WORDS.flatMap(([words, values]) => words.split(' ').map((word) => [word, values] as const)));

/** For text of which nothing more is known. */
export const PLAIN_WORDS: readonly string[] = ['foo', 'bar', 'baz', 'hello world'];

/** The values that `name` suggests, by the last of its words that suggests any: `baseUrl`, `user_ids`, `isEmail`. */
export function valuesNamed(name: string): readonly Natural[] {
  const words = name.match(/[A-Z]+(?![a-z])\d*|[A-Z]?[a-z]+\d*/g) ?? [];
  for (const word of [...words, words.slice(-2).join('')].map((part) => part.toLowerCase()).reverse()) {
    const values = BY_WORD.get(word) ?? BY_WORD.get(word.replace(/s$|\d$/, ''));
    if (values) return values;
  }
  return [];
}

/** Whether a parameter of this name could hold anything, so that its function's name says more. */
export function isVagueName(name: string): boolean {
  return /^(|.|str|string|input(String)?|val|value|src|source|arg|data|raw|text|name)$/.test(name);
}
