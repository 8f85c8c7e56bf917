import t from 'tap';
import { service } from '../support/back-end.js';
import { holds } from './project.js';

/** A client that the module exports, one that it keeps private, and `fetch`. */
const orders = (port, head, tail) => `${head}
const pool = new pg.Pool({ host: '127.0.0.1', port: ${port} });
const archive = new pg.Pool({ host: '127.0.0.1', port: ${port} });
async function close(id) {
  const { rows } = await pool.query('SELECT total FROM orders WHERE id = $1', [id]);
  await archive.query('INSERT INTO closed VALUES ($1)', [rows[0].total]);
  return (await fetch('http://127.0.0.1:${port}/closed')).status;
}
${tail}
`;
const FORMATS = {
  commonjs: ["const pg = require('pg');", 'module.exports = { pool, close };'],
  module: ["import pg from 'pg';", 'export { pool, close };'],
};

for (const [runner, test, type] of [
  ['jest@29.7.0', 'jest', 'commonjs'],
  ['vitest@3.2.4', 'vitest run', 'module'],
  ['mocha@10.8.2', 'mocha --recursive', 'commonjs'],
  ['mocha@10.8.2', 'mocha --recursive', 'module'],
]) {
  t.test(`doubles under ${runner} in a package of type ${type}`, async (t) => {
    const server = await service(t);
    const files = { 'index.js': orders(server.address().port, ...FORMATS[type]) };
    const packages = [runner, 'pg@8.13.1', ...(test.startsWith('vitest') ? ['vite@6.3.5'] : [])];
    const { report } = holds(t, { packages, test, files, manifest: { type } }, ['INTO closed', 'INTO open']);
    t.same(report.replaced.length, 3);
    await new Promise((resolve) => setImmediate(resolve));
    t.equal(server.visits, 0);
  });
}
