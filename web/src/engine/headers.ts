// Supplies LLVM's and MLIR's headers from the packs beside the site, fetched on first use.
import { index, packs } from 'virtual:headers';

const fetched = new Map<string, Promise<Map<string, string>>>();

type Get = (url: string) => Promise<Response>;

async function unpacked(url: string, get: Get): Promise<Response> {
  const response = await get(url);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  return new Response(response.body.pipeThrough(new DecompressionStream('gzip')));
}

async function fetchPack(url: string, get: Get): Promise<Map<string, string>> {
  const files = (await (await unpacked(url, get)).json()) as Record<string, string>;
  return new Map(Object.entries(files));
}

function pack(url: string, get: Get): Promise<Map<string, string>> {
  const pack = fetched.get(url) ?? fetchPack(url, get);
  fetched.set(url, pack);
  pack.catch(() => fetched.delete(url));
  return pack;
}

/** The header's text, or undefined if there is none. Rejects if its pack cannot be had. */
export async function packedHeader(path: string, get: Get = fetch): Promise<string | undefined> {
  const project = /^(llvm|mlir)\//.exec(path)?.[1];
  if (!project) return undefined;
  const url = packs.get(project);
  if (!url) throw new Error('this site was built without them');
  return (await pack(url, get)).get(path);
}

/** The paths of the headers in the packs that can be had. */
export async function packedPaths(): Promise<string[]> {
  const all = await Promise.allSettled([...packs.values()].map((url) => pack(url, fetch)));
  return all.flatMap((each) => (each.status === 'fulfilled' ? [...each.value.keys()] : []));
}

let fetchedIndex: Promise<string> | undefined;

/** The index of the packs. Without it, an unknown name is only offered fewer includes. */
export async function headerIndex(get: Get = fetch): Promise<string | undefined> {
  if (!index) return undefined;
  fetchedIndex ??= unpacked(index, get).then((response) => response.text());
  return fetchedIndex.catch(() => (fetchedIndex = undefined));
}
