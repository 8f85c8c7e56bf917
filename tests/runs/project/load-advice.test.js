import t from 'tap';
import { adviceFor } from '../../../runs/project/load-advice.js';

const chain = ['src/a.js', 'src/db.js', 'node_modules/pg/index.js'];

for (const [cause, message, expected] of [
  ['threw', 'Error: Missing DATABASE_URL and PORT', '"env": {"DATABASE_URL":"value","PORT":"value"}'],
  ['threw', 'TypeError: x is not a function', 'If src/db.js needs settings'],
  ['missing', `Cannot find module '@a/b/c' imported by src/a.js`, 'npm install @a/b`'],
  ['missing', `Cannot find module '@/c' imported by src/a.js`, '"paths"'],
  ['missing', `Cannot find module './c' imported by src/a.js`, 'Correct the path'],
  ['browser', 'ReferenceError: window is not defined', /Define window .*"setup"/],
  ['denied', '', 'In src/db.js, import that dependency'],
  ['native', '', '"omit": ["src/a.js"]'],
]) {
  t.match(adviceFor({ module: chain[0], cause, message, chain }), expected);
}

const denied = (...chain) => adviceFor({ module: chain[0], cause: 'denied', message: '', chain });
t.match(denied('src/a.js', 'src/db.js'), 'Move what src/db.js starts');
t.match(
  denied('lib/run.js', '../neighbour/index.js'),
  'In lib/run.js,',
  'an installed package lies beside its dependencies',
);
