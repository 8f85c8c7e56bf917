import t from 'tap';
import { scoreboardText } from '../../../runs/cli/print-scores.js';
import { competitionPage } from '../../../runs/report/page/page.js';
import { sampleCompetition } from '../../support/sample-competition.js';

t.test('entrants stand side by side, with medians, spread and the reason for a zero', async (t) => {
  const terminal = { paint: { bold: String, dim: String } };
  const text = scoreboardText({ report: sampleCompetition(), out: 'suites', reportDir: 'report' }, terminal, '.');
  t.match(text, /Queue +auto 10s +100% +80\.0% \(70\.0–90\.0\).*\n +randoop 10s +100% +50\.0% \(40\.0–60\.0\)/);
  t.match(text, /Mean and total +auto 10s +50\.0% +40\.0% \(35\.0–45\.0\)/);
  t.match(text, /Socket \(auto 10s\): No test could be written/);
});

t.test("the subject's text stays text on the page", async (t) => {
  const page = competitionPage(sampleCompetition('<script>alert(1)</script>'));
  t.match(page, /&lt;script&gt;alert/);
  t.notMatch(page, /<script/);
});
