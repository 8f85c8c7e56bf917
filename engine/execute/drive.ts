import { type RequestOperation, requestOf } from '../model/request.js';
import type { Statement } from '../model/sequence.js';
import type { World } from '../world.js';
import type { Builder } from './builder.js';
import { isCommandLine, runCommand } from './commands.js';
import type { Execution } from './execution.js';
import { BROKEN, callable, exportAt } from './exports.js';
import { accidentBehind, sendRequest } from './requests.js';
import { waitAt, waitFor } from './waiting.js';

/** Sends a request or runs a script, and waits for its end. */
export function drive(world: World, execution: Execution, builder: Builder, statement: Statement): unknown {
  const { operation, args, receiver, held, repeat } = statement;
  const { instance, sequence, results, at } = execution;
  if (held || repeat !== undefined) throw BROKEN;
  if (operation.kind === 'command') {
    // A script has the process to itself.
    if (!isCommandLine(args, sequence) || at < sequence.length - 1 || execution.calls > 0) throw BROKEN;
    execution.calls++;
    execution.inputs.push(builder.all(args));
    return runCommand(world, instance, operation.of.module, execution.inputs[at]!, waitAt(execution, true));
  }
  const sent = operation as RequestOperation;
  const request = requestOf(sent, args);
  const target = sent.kind === 'handler' ? callable(exportAt(instance, sent.of)) : results[receiver!];
  if (!request || (sent.kind === 'route' && world.web.serviceOf(target)?.framework !== sent.framework)) throw BROKEN;
  execution.calls++;
  execution.inputs.push(builder.all(args));
  const output = world.captureOutput();
  const response = waitFor(world, execution, sendRequest(world, builder, sent, request, target), true);
  const accident = accidentBehind(world, response, output.stdout + output.stderr);
  if (accident) throw accident;
  return response;
}
