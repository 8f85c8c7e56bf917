import { answer, args, load } from './answer.js';

const [configFile] = args;
const loader = await load('lib/load-config');
const loaded = await (loader.loadConfig ?? loader.default.loadConfig)({ configFile });
const { files, extensions, typescript, environmentVariables } = loaded.config ?? loaded;
answer({ files, extensions, typescript, environmentVariables });
