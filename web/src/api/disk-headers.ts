// Reads the headers of include folders in Node, for the `include` that an unknown name needs.
import type { Header } from '../engine/header-index';
import { nodeFiles } from './module';

/** As for the command: the entries of one include folder that are looked at, and the folders that are not. */
const MOST_ENTRIES = 30_000;
const PASSED_OVER = /^(\..*|tests?|unittests|node_modules)$/;

/** The `.td` files below a folder, nearest first. What cannot be read is left out. */
export async function headersBelow(top: string): Promise<Header[]> {
  const files = nodeFiles();
  const folders = [top.replace(/\/$/, '')];
  const headers: Header[] = [];
  let room = MOST_ENTRIES;
  for (const folder of folders) {
    const entries = await files.readdir(folder, { withFileTypes: true }).catch(() => []);
    for (const entry of entries) {
      if (room-- === 0) return headers;
      const path = `${folder}/${entry.name}`;
      if (entry.isFile() && entry.name.endsWith('.td')) {
        headers.push([path, await files.readFile(path, 'utf8').catch(() => '')]);
      } else if (!entry.isFile() && !PASSED_OVER.test(entry.name)) {
        folders.push(path);
      }
    }
  }
  return headers;
}
