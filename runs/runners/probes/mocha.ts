import { answer, args, load } from './answer.js';

const options = await load('lib/cli/options');
answer((options.loadOptions ?? options.default.loadOptions)(args));
