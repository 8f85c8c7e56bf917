// Preloaded into every process of a test runner, to follow the marked tests one by one.
import { randomUUID } from 'node:crypto';
import { appendFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { encode } from '../../../engine/model/codec.js';
import { createProbes } from '../../../sandbox/probes/probes.js';
import { beforeEnd } from './before-end.js';
import { CallLog } from './call-log.js';
import { watchDeclarations } from './declarations.js';
import { DECLARE, type Sighting, WATCHING, type Watching } from './protocol.js';
import { shareRuntime } from './share-runtime.js';
import { recordTests } from './test-log.js';
import { tryMutants } from './trials.js';

const job: Watching = JSON.parse(readFileSync(process.env[WATCHING]!, 'utf8'));
const { probes, runtime } = createProbes(job);
const file = path.join(job.folder, randomUUID());
const log = (sighting: Sighting) => appendFileSync(file, `${encode(sighting)}\n`);

const calls = new CallLog(job.root, job.trials === undefined);
shareRuntime(Object.assign(runtime, { calls }));
const observer = job.trials ? tryMutants(job.trials, probes, runtime, log) : recordTests(job.root, probes, calls, log);
Object.assign(process, { [DECLARE]: watchDeclarations(observer) });
beforeEnd(observer.save);
