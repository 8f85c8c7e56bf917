import { createHash } from 'node:crypto';
import t from 'tap';
import { encode } from '../../engine/model/codec.js';
import { referencesOf } from '../../engine/model/reindex.js';
import { STRATEGIES } from '../../engine/strategies/strategies.js';
import { puzzle, searcherOf } from '../support/counted-search.js';

const SEQUENCES = 1000;
const digestOf = ({ finds }) => createHash('sha1').update(encode(finds)).digest('hex');
const idsIn = ({ finds }) => finds.flatMap(({ sequence }) => sequence.map(({ operation }) => operation.id));

for (const strategy of STRATEGIES) {
  t.test(strategy, async (t) => {
    const { targets, search, ask, setup } = await searcherOf(t, puzzle('ordinary'));
    const run = await search(SEQUENCES, { strategy });
    const missed = targets.filter(({ kind }, id) => kind === 'branch' && !run.covered.has(id));
    t.same(missed, [], 'covers ordinary code, the methods of returned objects too, in spite of an endless loop');
    t.equal(run.sequences, SEQUENCES, 'runs as many sequences as it is allowed');
    t.ok(
      run.finds.every(({ sequence }) => sequence.every((one, at) => referencesOf(one).every((index) => index < at))),
      'a statement refers only to earlier ones',
    );
    t.equal(digestOf(await search(SEQUENCES, { strategy })), digestOf(run), 'a seed fixes what it finds');
    t.not(
      digestOf(await search(250, { strategy, seed: 2 })),
      digestOf(await search(250, { strategy })),
      'another does not',
    );

    await ask('open', { setup: { ...setup, strategy } });
    const sequences = run.finds.map(({ sequence }) => sequence);
    const told = await ask('search', { effort: 1e8, mostSequences: 1, finds: sequences });
    t.equal(told.taken, sequences.length, "takes in another job's finds");

    const narrowed = await search(250, { strategy, selection: { only: [], omit: ['^sign$', '^Stack#push$'] } });
    t.same(
      ['sign', 'Stack#push', 'Stack#pop'].filter((id) => idsIn(narrowed).includes(id)),
      ['Stack#pop'],
      'never calls what is omitted',
    );

    const nothing = await search(250, { strategy, selection: { only: ['^none$'], omit: [] } });
    t.equal(nothing.sequences, 0, 'ends its batch with nothing to call');
  });
}

t.test('mosa stops once no objective improves', async (t) => {
  const { search } = await searcherOf(t, puzzle('ordinary'));
  const { finished, sequences } = await search(200_000, { strategy: 'mosa' });
  t.ok(finished && sequences > 6000 && sequences < 200_000, `after ${sequences} sequences`);
});
