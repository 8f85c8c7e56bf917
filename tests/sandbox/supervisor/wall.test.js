import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import path from 'node:path';
import t from 'tap';
import { chooseRealm } from '../../../sandbox/supervisor/choose-realm.js';
import { cleanEnvironment, wallFlags } from '../../../sandbox/supervisor/wall.js';

t.test('behind the wall, a process touches only what it was given', async (t) => {
  const folder = realpathSync(t.testdir({ 'in é': { 'a.txt': 'a' }, out: {}, 'b.txt': 'b' }));
  const at = (name) => path.join(folder, name);
  const flags = wallFlags({ read: [at('in é'), at('in é'), at('in é/a.txt')], write: [at('out')] });
  const script = `
    const tried = (work) => { try { work(); return 'ok'; } catch (error) { return error.code; } };
    const [a, b, c, d] = process.argv.slice(1);
    const works = [() => fs.readFileSync(a), () => fs.readFileSync(b), () => fs.writeFileSync(c, ''), () => fs.writeFileSync(d, '')];
    console.log(works.map(tried).join());`;
  const files = ['in é/a.txt', 'b.txt', 'out/c.txt', 'd.txt'].map(at);
  const { stdout } = spawnSync(process.execPath, [...flags, '-e', script, ...files], { env: cleanEnvironment({}) });
  t.equal(String(stdout).trim(), 'ok,ERR_ACCESS_DENIED,ok,ERR_ACCESS_DENIED');
  t.notOk(existsSync(at('d.txt')));
});

t.test('the environment cannot carry options for Node', async (t) => {
  const env = cleanEnvironment({ NODE_OPTIONS: '--allow-child-process', MODE: 'test' }, { locale: 'tr-TR' });
  t.match(env, { NODE_OPTIONS: /^$/, MODE: 'test', TZ: 'UTC', LC_ALL: 'tr_TR.UTF-8' });
});

t.test('vm2 is chosen for plain JavaScript only', async (t) => {
  t.equal(chooseRealm('auto', ['Date', 'define', 'window', 'console']).realm, 'vm2');
  for (const name of ['Promise', 'Proxy', 'async', 'Buffer', 'process', 'node:fs', 'dependency:ms']) {
    t.equal(chooseRealm('auto', [name]).realm, 'process', name);
  }
  const { reason } = chooseRealm('auto', ['URL', 'async', 'dependency:ms', 'node:fs', 'Proxy']);
  t.equal(reason, 'the code uses URL, async functions, the package ms and 2 more');
  t.equal(chooseRealm('auto', [], 1000).realm, 'process', 'too many modules');
  t.match(chooseRealm('vm2', ['URL']), { realm: 'vm2', reason: /though the code uses URL/ });
});
