// The one compiled module, and the one worker, that all the blocks of a page share.
import { compiled } from '../api/module';
import { Connection } from '../engine/connection';
import BlobWorker from './worker?worker&inline';

async function start(): Promise<Connection> {
  const module = await compiled();
  const connection = new Connection(() => {
    const worker = new BlobWorker();
    worker.postMessage(module);
    return worker;
  });
  // Only an answer shows that the page's policy lets the worker run.
  await connection.call('explain', '');
  return connection;
}

let started: Promise<Connection> | undefined;

export function connect(): Promise<Connection> {
  started ??= start().catch((error: unknown) => {
    started = undefined;
    throw error;
  });
  return started;
}
