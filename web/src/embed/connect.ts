// The compiled modules, and the one worker, that all the blocks of a page share.
import { compiled } from '../api/module';
import { addresses } from '../engine/addresses';
import { Connection } from '../engine/connection';
import { messageOf } from '../workspace/origins/trouble';
import type { Start } from './worker';
import BlobWorker from './worker?worker&inline';

/** The module did not arrive, so another try may help, as it cannot where the page's policy forbids it. */
export class Unreachable extends Error {}

async function start(): Promise<Connection> {
  const module = await compiled(addresses.small).catch((error: unknown) => {
    if (error instanceof WebAssembly.CompileError) throw error;
    throw new Unreachable(`the evaluator could not be loaded (${messageOf(error)}).`);
  });
  let best: Omit<Start, 'port'> = { build: 'small', module };
  const handOverFull = async (port: MessagePort) => {
    best = { build: 'full', module: await compiled(addresses.full) };
    port.postMessage(best.module);
  };
  const connection = new Connection(() => {
    const worker = new BlobWorker();
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () =>
      handOverFull(port1).catch((error: unknown) => port1.postMessage(messageOf(error)));
    worker.postMessage({ ...best, port: port2 } satisfies Start, [port2]);
    return worker;
  });
  // Only an answer shows that the page's policy lets the worker run.
  await connection.call('version');
  return connection;
}

let started: Promise<Connection> | undefined;

/** It begins with the small module, which reads the blocks' options. */
export function connect(): Promise<Connection> {
  started ??= start().catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  return started;
}
