// The compiled modules, and the one worker, that all the blocks of a page share.
import { compiled } from '../api/module';
import { addresses } from '../engine/addresses';
import { Connection } from '../engine/connection';
import type { Build } from '../engine/modules';
import { messageOf } from '../workspace/origins/trouble';
import type { Start } from './worker';
import BlobWorker from './worker?worker&inline';

async function start(build: Build): Promise<Connection> {
  let best = { build, module: await compiled(addresses[build]) };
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

/** The page's first block chooses the build to begin with. */
export function connect(build: Build): Promise<Connection> {
  started ??= start(build).catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  return started;
}
