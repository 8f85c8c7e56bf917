// Loaded before each test file. Tests import the source; the command and the sandbox run the build, so that is kept fresh.
import onSpawn from 'process-on-spawn';
import { register } from 'tsx/esm/api';
import { buildIfStale } from '../../scripts/fresh.js';

// tap hooks every process that a test starts. Behind the sandbox's wall that hook cannot load, and elsewhere it is slow.
onSpawn.removeAllListeners();
delete process.env.NODE_OPTIONS;

await buildIfStale();
process.setSourceMapsEnabled(true);
register();
