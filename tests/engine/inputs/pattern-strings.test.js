import fc from 'fast-check';
import t from 'tap';
import { patternSampler } from '../../../engine/inputs/pattern-strings.js';
import { Random } from '../../../engine/random.js';

function draw(pattern, kind, count = 300, seed = 1) {
  const sampler = patternSampler(pattern);
  const random = new Random(seed);
  return Array.from({ length: count }, () => sampler[kind](random));
}

const share = (items, holds) => items.filter(holds).length / items.length;

const ANCHORED = [
  /^v?(0|[1-9]\d{0,256})\.(0|[1-9]\d*)\.(\d+)(?:-([\da-z-]+(?:\.[\da-z-]+)*))?$/,
  /^(-?(?:\d+)?\.?\d+) *(ms|seconds?|hours?|days?)?$/i,
  /^#(?:[\da-f]{3}){1,2}$/i,
  /^(?<quote>['"])[^'"]*\k<quote>$/,
  /^<(\w+)>[^<]*<\/\1>$/,
  /^(?!0)\d{2,4}$/,
  /^\p{Script=Greek}+[\u{1f600}-\u{1f64f}]$/u,
];

t.test('matches match, and are short', async (t) => {
  for (const pattern of [...ANCHORED, /\bcat\b/, /(?<=\$)\d+(?=px)/, /(?<!a)b/, /\s*,\s*/y, /^a$/m]) {
    const matches = draw(pattern, 'match');
    const missed = matches.filter((text) => !new RegExp(pattern).test(text));
    t.same(missed, [], String(pattern));
    t.ok(share(matches, (text) => text.length <= 20) > 0.9, 'short');
  }
});

t.test('lookaheads that overlap the rest are mostly met', async (t) => {
  const pattern = /^(?=.*\d)(?=.*[A-Z])(?=.*[a-z]).{8,}$/;
  t.ok(share(draw(pattern, 'match'), (text) => pattern.test(text)) > 0.95);
});

t.test('any pattern without assertions is matched', async (t) => {
  const atoms = ['a', 'B', '\\.', '\\d', '\\W', '\\s', '.', '[^a-y]', '[x-z_]', '\\u00e9', '[\\0-\\x08]'];
  const { source } = fc.letrec((tie) => ({
    source: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(...atoms),
      fc.array(tie('source'), { minLength: 2, maxLength: 3 }).map((parts) => parts.join('')),
      fc.array(tie('source'), { minLength: 2, maxLength: 3 }).map((parts) => `(${parts.join('|')})`),
      fc.tuple(tie('source'), fc.constantFrom('?', '*', '+?', '{2}', '{1,3}')).map(([x, n]) => `(?:${x})${n}`),
    ),
  }));
  const matches = fc.property(source, fc.constantFrom('', 'i', 'u', 'is'), fc.nat(), (body, flags, seed) => {
    const pattern = new RegExp(`^${body}$`, flags);
    return draw(pattern, 'match', 5, seed).every((text) => pattern.test(text));
  });
  t.doesNotThrow(() => fc.assert(matches, { seed: 1, numRuns: 200 }));
});

t.test('matches spread over alternatives, optional groups, case and surroundings', async (t) => {
  const forms = new Set(draw(/^(get|put)(-all)?$/, 'match'));
  t.same([...forms].sort(), ['get', 'get-all', 'put', 'put-all']);
  t.same([...new Set(draw(/^ok$/i, 'match'))].sort(), ['OK', 'ok']);
  t.ok(draw(/,/, 'match').some((text) => /.,./.test(text)));
  t.ok(share(draw(/^\s*a$/, 'match'), (text) => text === 'a') > 0.75, 'optional white space is mostly absent');
});

t.test('most near misses miss', async (t) => {
  for (const pattern of ANCHORED) {
    t.ok(share(draw(pattern, 'nearMiss'), (text) => !pattern.test(text)) > 0.6, String(pattern));
  }
});

t.test('matches and near misses tell a pattern from its mutants', async (t) => {
  const pattern = /^\d{2,3}-[a-c]+x?$/;
  const texts = [...draw(pattern, 'match', 50), ...draw(pattern, 'nearMiss', 200)];
  const mutants = [
    /\d{2,3}-[a-c]+x?$/,
    /^\d{2,3}-[a-c]+x?/,
    /^\d{1,3}-[a-c]+x?$/,
    /^\d{2,4}-[a-c]+x?$/,
    /^\d{2,3}-?[a-c]+x?$/,
    /^\d{2,3}-[a-c]*x?$/,
    /^\d{2,3}-[a-d]+x?$/,
    /^\d{2,3}-[a-c]x?$/,
    /^\d{2,3}-[a-c]+x*$/,
  ];
  const survivors = mutants.filter((mutant) => texts.every((text) => mutant.test(text) === pattern.test(text)));
  t.same(survivors, []);
});

t.test('patterns that backtrack, explode or cannot match still give bounded strings', async (t) => {
  for (const source of ['^(a+)+$', '^(?=(a*)*b)a{50}$', '((a{999}){999}){999}', '(){999999999}', '[]', 'a^', '']) {
    const texts = ['match', 'nearMiss'].flatMap((kind) => draw({ source, flags: '' }, kind, 10));
    t.ok(Math.max(...texts.map((text) => text.length)) < 10_000, source);
  }
});

t.test('an invalid pattern has no sampler', async (t) => {
  t.equal(patternSampler({ source: '(', flags: '' }), undefined);
  t.equal(patternSampler({ source: '('.repeat(50_000), flags: '' }), undefined);
});

t.test('tokens are the literal runs', async (t) => {
  t.same(patternSampler(/^https?:\/\/(www\.|m\.)\w+/).tokens, ['https', '://', 'www.', 'm.']);
});
