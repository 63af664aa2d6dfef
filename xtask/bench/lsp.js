// Times a language server from an editor's side: how soon an error in a text is reported.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';

export const REFERENCE_SERVER = 'tblgen-lsp-server-22';

class Client {
  #chunks = [];
  /** The bytes that the next message still lacks. Joining the chunks each time would be quadratic. */
  #lacking = 0;
  #listener = () => undefined;

  constructor(program, flags) {
    this.child = spawn(program, flags, { stdio: ['pipe', 'pipe', 'ignore'] });
    this.child.stdout.on('data', (bytes) => this.#read(bytes));
  }

  #read(bytes) {
    this.#chunks.push(bytes);
    this.#lacking -= bytes.length;
    if (this.#lacking > 0) return;
    let unread = Buffer.concat(this.#chunks);
    for (let end; (end = unread.indexOf('\r\n\r\n')) >= 0;) {
      const length = Number(/Content-Length: (\d+)/.exec(unread.subarray(0, end))[1]);
      this.#lacking = end + 4 + length - unread.length;
      if (this.#lacking > 0) break;
      this.#listener(JSON.parse(unread.subarray(end + 4, end + 4 + length)));
      unread = unread.subarray(end + 4 + length);
    }
    this.#chunks = [unread];
  }

  /** Sends a message, and gives the milliseconds until one comes that `isAwaited`. */
  send(message, isAwaited) {
    const body = JSON.stringify({ jsonrpc: '2.0', ...message });
    const start = performance.now();
    this.child.stdin.write(`Content-Length: ${Buffer.byteLength(body)}\r\n\r\n${body}`);
    if (!isAwaited) return undefined;
    return new Promise((resolve, reject) => {
      const fail = (reason) => reject(new Error(`${this.child.spawnfile} has ended: ${reason}`));
      this.child.once('exit', fail).once('error', fail);
      this.#listener = (reply) => {
        if (!isAwaited(reply)) return;
        this.child.off('exit', fail).off('error', fail);
        this.lastReply = reply;
        resolve(performance.now() - start);
      };
    });
  }

  ask(method, params) {
    return this.send({ id: method, method, params }, (reply) => reply.id === method);
  }

  async end() {
    if (this.child.kill()) await once(this.child, 'exit');
  }

  /** Only Linux tells another process's peak memory. */
  get peakMiB() {
    const status = `/proc/${this.child.pid}/status`;
    if (!existsSync(status)) return undefined;
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(status, 'utf8'))[1]) / 1024;
  }
}

/**
 * Opens the root with a mistake after its last line, which only a whole evaluation finds. Then it makes
 * another there, and with `part`, one in the middle of that included file. The reference evaluates only
 * the open file, and so cannot be asked the last.
 */
export async function timeServer(program, { folder, root, includeDirs }, part) {
  const scratch = mkdtempSync(join(tmpdir(), 'tdlab-bench-'));
  const database = join(scratch, 'tablegen_compile_commands.yml');
  const includes = includeDirs.map((it) => join(folder, it)).join(';');
  const entry = `  filepath: "${join(folder, root)}"\n  includes: "${includes}"\n`;
  writeFileSync(database, `--- !FileInfo:\n${entry}`);
  const client = new Client(program, [`--tablegen-compilation-database=${database}`]);

  const uri = (path) => pathToFileURL(join(folder, path)).href;
  const read = (path) => readFileSync(join(folder, path), 'utf8');
  const mistake = (name) => `\ndef : ${name};\n`;
  const reports = (name) => (reply) =>
    reply.params?.diagnostics?.some(({ message }) => message.includes(name));
  const open = (path, text, isAwaited) => {
    const textDocument = { uri: uri(path), languageId: 'tablegen', version: 1, text };
    return client.send({ method: 'textDocument/didOpen', params: { textDocument } }, isAwaited);
  };
  const change = (path, text, isAwaited) => {
    const params = { textDocument: { uri: uri(path), version: 2 }, contentChanges: [{ text }] };
    return client.send({ method: 'textDocument/didChange', params }, isAwaited);
  };
  // Ours answers the first once all its checks are done, and builds its index for the second.
  const settle = async (path) => {
    const [textDocument, position] = [{ uri: uri(path) }, { line: 0, character: 0 }];
    const range = { start: position, end: position };
    await client.ask('textDocument/codeAction', {
      textDocument,
      range,
      context: { diagnostics: [] },
    });
    await client.ask('textDocument/hover', { textDocument, position });
  };
  try {
    await client.ask('initialize', { capabilities: {} });
    client.send({ method: 'initialized', params: {} });
    const firstMs = await open(root, read(root) + mistake('NoFirst'), reports('NoFirst'));
    await settle(root);
    const editMs = await change(root, read(root) + mistake('NoSecond'), reports('NoSecond'));
    await settle(root);
    let partMs;
    if (part) {
      const text = read(part);
      const middle = text.indexOf('\n\ndef ', text.length / 2);
      open(part, text);
      await settle(part);
      const edited = text.slice(0, middle) + mistake('NoThird') + text.slice(middle);
      partMs = await change(part, edited, reports('NoThird'));
      await settle(part);
    }
    return { firstMs, editMs, partMs, mib: client.peakMiB };
  } finally {
    await client.end();
    rmSync(scratch, { recursive: true });
  }
}

/** Times the renaming of what stands at `character` in the first line of a file that is open and checked. */
export async function timeRename(program, path, character) {
  const client = new Client(program, ['lsp']);
  const textDocument = { uri: pathToFileURL(path).href };
  const position = { line: 0, character };
  try {
    await client.ask('initialize', { capabilities: {} });
    client.send({ method: 'initialized', params: {} });
    const opened = {
      ...textDocument,
      languageId: 'tablegen',
      version: 1,
      text: readFileSync(path, 'utf8'),
    };
    client.send({ method: 'textDocument/didOpen', params: { textDocument: opened } });
    await client.ask('textDocument/hover', { textDocument, position });
    const ms = await client.ask('textDocument/rename', {
      textDocument,
      position,
      newName: 'Renamed',
    });
    if (!client.lastReply.result)
      throw new Error(`not renamed: ${JSON.stringify(client.lastReply)}`);
    return { ms, mib: client.peakMiB };
  } finally {
    await client.end();
  }
}
