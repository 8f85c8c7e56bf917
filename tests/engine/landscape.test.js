import t from 'tap';
import {
  changeRate,
  deltaChange,
  negativeSlopeCoefficient,
  populationInformationContent,
  segmentMeans,
} from '../../engine/landscape/measures.js';

const measuresOf = (curve) => [changeRate, deltaChange, populationInformationContent].map((measure) => measure(curve));

t.test('the measures of a fitness curve', async (t) => {
  // The changes are 0 1 1 0 0: of four pairs one is 01 and one is 10, each worth a quarter of two bits.
  t.same(measuresOf([10, 10, 7, 6, 6, 6]), [2 / 5, 2, 1]);
  // 1 0 0 0 0 0 0 0 0: one pair in eight is 10, worth an eighth of three bits.
  t.same(measuresOf([9, 5, 5, 5, 5, 5, 5, 5, 5, 5]), [1 / 9, 4, 3 / 8]);
  t.same(measuresOf([4, 3, 2, 1]), [1, 1, 0], 'a steady climb');
  for (const flat of [[3, 3, 3], [3], []]) t.same(measuresOf(flat), [0, 0, 0], `a plateau of ${flat.length}`);
});

const cloudOf = (count, child) => Array.from({ length: count }, (_, parent) => [parent, child(parent)]);
const parentsOf = (cloud) => segmentMeans(cloud).map(([parent]) => parent);

t.test('the fullest segment is halved until one is too small', async (t) => {
  // 100 + 100, then 50 + 50 + 100, then four of 50, then the first into two of 25.
  t.same(parentsOf(cloudOf(200, () => 0).reverse()), [12, 37, 74.5, 124.5, 174.5]);
  // One far parent makes the lower half narrower than a twentieth.
  t.same(parentsOf([...cloudOf(399, () => 0), [1e6, 0]]).length, 2);
  t.same(segmentMeans([]), []);
});

t.test('the negative slope coefficient sums the slopes that fall', async (t) => {
  const of = (cloud) => negativeSlopeCoefficient(segmentMeans(cloud));
  t.equal(of(cloudOf(200, (parent) => 2 * parent)), 0);
  t.equal(of(cloudOf(200, (parent) => -2 * parent)), -8, 'four slopes of -2');
  // The children's means are 12, 37, 74.5, 75.5 and 25.5: only the last step falls, by 50 over 50.
  t.equal(of(cloudOf(200, (parent) => Math.min(parent, 200 - parent))), -1);
  t.equal(of(cloudOf(200, (i) => -i).map(([, child]) => [0.1, child])), 0, 'equal parents have no slope');
});
