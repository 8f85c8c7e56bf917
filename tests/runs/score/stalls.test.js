import t from 'tap';
import { createStallGuard } from '../../../runs/score/child/stalls.js';
import { REFUSED } from '../../../sandbox/contained/policy.js';

t.test('once a connection is refused, a step that stalls fails, and so does the rest of its file', async (t) => {
  const alive = setInterval(() => {}, 1000);
  t.teardown(() => clearInterval(alive));
  const guard = createStallGuard();
  t.equal(await guard('a.js', async () => 1), 1);
  process.emit(REFUSED, 'connect');
  await t.rejects(
    guard('a.js', () => new Promise(() => {})),
    /waits for a service/,
  );
  t.throws(() => guard('a.js', () => 2), /waits for a service/);
  t.equal(await guard('b.js', async () => 3), 3);
});
