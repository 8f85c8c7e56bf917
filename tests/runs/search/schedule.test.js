import t from 'tap';
import { resolveSettings } from '../../../runs/config/resolve-settings.js';
import { prepare } from '../../../runs/pipeline/prepare/read.js';
import { findProjects } from '../../../runs/project/find-projects.js';
import { reserveFor } from '../../../runs/search/schedule.js';
import { writeTree } from '../../support/file-tree.js';

t.test('more time is kept for the tests of code that is confirmed in five time zones', async (t) => {
  const reserveOf = async (code) => {
    const cwd = writeTree(t, { 'package.json': { name: 'subject' }, 'index.js': code });
    const settings = await resolveSettings({ cwd });
    return reserveFor(await prepare((await findProjects(settings))[0], settings)).msPerTest;
  };
  const plain = await reserveOf('exports.next = (day) => day + 1;');
  t.ok((await reserveOf('exports.next = (day) => day.getDay() + 1;')) > 2 * plain);
});
