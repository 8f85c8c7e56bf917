import { existsSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import t from 'tap';
import { writeReport } from '../../../runs/report/write-report.js';
import { writeTree } from '../../support/file-tree.js';
import { HOSTILE, largeReport, SOURCE, sampleReport, TEST_FILE } from '../../support/sample-report.js';

const executablePath = (process.env.PATH ?? '')
  .split(path.delimiter)
  .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => path.join(folder, name)))
  .find((file) => existsSync(file));
const absent = executablePath === undefined && 'Chromium is not on the PATH, so the report page is not tested';
if (absent && process.env.CI === 'true') t.fail(absent);

t.test('the report page', { skip: absent }, async (t) => {
  const browser = await chromium.launch({ executablePath });
  t.teardown(() => browser.close());
  const page = await browser.newPage();
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));

  async function open(t, report, source = SOURCE, width = 1200) {
    const folder = writeTree(t, {});
    const sources = new Map(Object.keys(report.coverage.files).map((file) => [file, source]));
    for (const file of report.suite.files) sources.set(file.path, TEST_FILE);
    await writeReport(report, { folder, root: folder, sources });
    await page.setViewportSize({ width, height: 800 });
    requests.length = 0;
    await page.goto(pathToFileURL(path.join(folder, 'index.html')).href);
  }
  const texts = (selector) => page.locator(selector).allTextContents();
  const targetInView = () =>
    page.waitForFunction(() => {
      const line = document.querySelector(':target');
      const { left, top } = line.getBoundingClientRect();
      return line.contains(document.elementFromPoint(left + 5, top + 5)) && line.textContent;
    });
  async function tabTo(selector) {
    for (let presses = 0; presses < 40; presses++) {
      await page.keyboard.press('Tab');
      if (await page.locator(`${selector}:focus`).count()) return;
    }
    throw new Error(`The Tab key never reaches ${selector}`);
  }

  await t.test('opens on the figures and the findings, and fetches nothing', async (t) => {
    await open(t, sampleReport());
    t.same(await texts('.figures strong'), ['50.0%', '66.6%', '50.0%', '75.0%']);
    t.same((await texts('h2')).slice(0, 2), ['Findings 1', 'Changes of behaviour 1']);
    t.ok((await page.locator('#findings pre').boundingBox()).y < 800, 'the reproduction is on the first screen');
    t.equal(await page.getByRole('img', { name: /Branches that the search reached: 50.0%/ }).count(), 1);
    t.equal(requests.length, 1);
  });

  await t.test('shows the source with what the tests miss, whatever its line ends', async (t) => {
    await open(t, sampleReport(), SOURCE.replaceAll('\n', '\r\n'));
    t.same(await texts('#source .listing p > code'), SOURCE.trimEnd().split('\n'));
    t.equal((await texts('#source .listing mark')).join(''), "throw new RangeError('full');");
    t.same(await texts('#source .listing .miss'), ['9']);
    t.match(await texts('#source .note'), [
      /Branch not taken.*Supply a factory/,
      /Mutant survived.*> 9999 → .*>= 9999/,
    ]);
  });

  await t.test('the keyboard leads from a finding to its line, and from a line to its test', async (t) => {
    await open(t, sampleReport());
    await tabTo('#findings dd a[href^="#"]');
    await page.keyboard.press('Enter');
    t.match(await (await targetInView()).jsonValue(), 'this.items.at(-1).value');

    await open(t, sampleReport());
    await tabTo('#source summary');
    await page.keyboard.press('Enter');
    await tabTo('a.hit');
    await page.keyboard.press('Enter');
    t.match(await (await targetInView()).jsonValue(), "it('returns 1 for (7)'");
  });

  await t.test("the subject's text stays text, and fits a narrow screen", async (t) => {
    const elements = () => page.evaluate(() => [...new Set([...document.all].map(({ tagName }) => tagName))].sort());
    await open(t, sampleReport());
    const usual = await elements();

    await open(t, sampleReport(HOSTILE), SOURCE + HOSTILE + 'x'.repeat(5000), 320);
    t.same(await elements(), usual);
    t.equal(await page.locator('[onerror]').count(), 0);
    t.match(await page.title(), '<img src=x onerror=alert(1)>&amp;\\u001b');
    t.notMatch(await page.locator('body').textContent(), /[^\P{Cc}\n]|\u202e/u);
    t.equal(requests.length, 1);

    await page.locator('details').evaluateAll((all) => all.map((details) => details.toggleAttribute('open', true)));
    t.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  });

  await t.test('says what a night has changed', async (t) => {
    const report = sampleReport();
    const cause = { cause: 'push', source: { file: 'stack.js', line: 4 }, calls: 3, operations: ['Stack#push'] };
    await open(t, {
      ...report,
      findings: [{ ...report.findings[0], known: true }],
      changes: [{ ...report.changes[0], ...cause }],
      fixed: [{ id: 'hang-1', kind: 'hang', operation: 'Stack#pop' }],
    });
    t.match(await texts('#findings, #changes, #fixed'), [
      /reported before/,
      /stack.js:4.*smallest of 3 calls/s,
      /Stack#pop/,
    ]);
  });

  await t.test('a link opens a file that is folded away', async (t) => {
    await open(t, largeReport(30, 10));
    t.equal(await page.locator('#source .file:visible').count(), 15);
    await page.goto(`${page.url()}#f29-5`);
    t.match(await (await targetInView()).jsonValue(), 'RangeError');
  });

  await t.test('follows the colour scheme', async (t) => {
    const red = async (colorScheme) => {
      await page.emulateMedia({ colorScheme });
      return Number(/\d+/.exec(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)));
    };
    t.ok((await red('dark')) < 50);
    t.ok((await red('light')) > 200);
  });

  await t.test('lays out only the part of a long file that is in view', async (t) => {
    await open(t, largeReport(1, 17_000), 'var result = isArray(value) ? [] : {};\n'.repeat(17_000));
    await page.goto(`${page.url()}#f0-16000`);
    t.match(await (await targetInView()).jsonValue(), /^16000/);
    const laidOut = await page
      .locator('#source .listing p')
      .evaluateAll((lines) => lines.filter((line) => line.checkVisibility({ contentVisibilityAuto: true })).length);
    t.ok(laidOut < 1000, `${laidOut} lines`);
  });
});
