import t from 'tap';
import { withStandIns } from '../../../runs/project/environment.js';
import { maskSecrets } from '../../../sandbox/secrets/mask.js';

t.test('a secret gets a stand-in of the same length', async (t) => {
  for (const [file, text] of [
    ['a.js', "const db = { password: 'planted' };"],
    ['a.js', "const API_KEY = 'planted-1'; fetch('/a?k=planted-1'); // was planted-1"],
    ['a.js', "const secret = process.env.SECRET || 'planted cat';"],
    ['a.js', "if (token === 'planted-token') admit();"],
    ['a.js', "headers['Authorization'] = 'Bearer planted';"],
    ['a.js', "connect('postgres://app:planted@db/app');"],
    ['a.js', "const keys = ['planted1a2b3c4d5e6f', 'planted6f5e4d3c2b1a'];"],
    ['a.ts', 'const clientSecret: string = `planted`;'],
    ['a.json', '{\r\n "stripeKey": "planted-two"\r\n}'],
    ['a.yml', 'db:\n  password: planted # ours\n'],
    ['.env.example', 'SMTP_PASS="planted-1"\n'],
  ]) {
    const masked = maskSecrets(file, text);
    t.notMatch(masked, 'planted', text);
    t.equal(masked.length, text.length);
  }
});

t.test('words that only look like secrets stay', async (t) => {
  for (const text of [
    "const rules = [{ token: 'number' }, { token: 'string-literal' }, { token: 'keyword.control' }];",
    "const column = { key: 'id', primaryKey: 'user-id-1', sortKey: 'createdAt', storageKey: 'app:settings' };",
    "const messages = { password: 'Enter a password', secret: 'The secret is required' };",
    "const PASSWORD = 'password', ACCESS_TOKEN = 'access_token', RESET_PASSWORD = 'auth/reset-password';",
    "fetch(url, { credentials: 'same-origin' }); const query='password='+value+'&more';",
    "var token = '%[a-f0-9]{2}', dateToken = 'YYYY-MM-DD', wordKey = '\\\\w+(?:-x)?', headerKey = 'x-request-id';",
    "if (token === '<<=' || key === 'ArrowLeft') parse('http://user:pass@host');",
  ]) {
    t.equal(maskSecrets('a.js', text), text);
  }
});

t.test('a variable that is a secret keeps its form, also inside another', async (t) => {
  const variables = withStandIns({
    STRIPE_KEY: 'sk_test_planted0123456789',
    ENCRYPTION_KEY: 'ab'.repeat(32),
    DB_PASSWORD: 'planted-1',
    DATABASE_URL: 'postgres://app:planted-2@db/app',
    OPTIONS: '--password=planted-1',
    TOKEN_TTL: '3600',
  });
  t.notMatch(JSON.stringify(variables), /planted|abab/);
  t.match(variables, {
    STRIPE_KEY: /^sk_test_\w{17}$/,
    ENCRYPTION_KEY: /^[\da-f]{64}$/,
    DATABASE_URL: /^postgres:\/\/app:\w+@db\/app$/,
    TOKEN_TTL: /^3600$/,
  });
});
