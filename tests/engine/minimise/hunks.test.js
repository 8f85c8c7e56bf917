import t from 'tap';
import { stepsTowards } from '../../../engine/minimise/hunks.js';

t.test('a text is made like its model in one place at a time', async (t) => {
  const { shared, steps } = stepsTowards('title# Front zq', 'title: Front Matter');
  t.same({ shared, steps }, { shared: 4, steps: ['title: Front zq', 'title# Front Matter'] });
});

t.test('of many differences, each is first tried alone', async (t) => {
  t.same(stepsTowards('x.y.z', 'a.b.c').steps.slice(0, 3), ['x.b.c', 'a.y.c', 'a.b.z']);
});
