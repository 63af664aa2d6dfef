// Supplies `llvm/...` and `mlir/...` to a workspace that lacks them: packed, or from a release.
import { packs } from 'virtual:headers';
import type { Connection } from '../../engine/connection';
import { packedHeader } from '../../engine/headers';
import { fetchFile } from './github';
import { Reader } from './reader';
import { messageOf, Trouble } from './trouble';

export const LLVM = 'llvm/llvm-project';
/** The release whose headers are offered where none are packed. */
export const HEADERS_RELEASE = 'llvmorg-22.1.8';

export const projectOf = (name: string) => /^(llvm|mlir)\//.exec(name)?.[1];

/** Whether a name is whole. One that is still being typed is not worth a request. */
export const isWhole = (name: string) => /\.(td|inc|def|h)$/.test(name);

export class Headers {
  readonly reader;
  private readonly surveyed = new Set<string>();

  /** `ref` is one of llvm-project's; with none, the packed headers are used. */
  constructor(
    connection: Connection,
    readonly ref: string | undefined,
  ) {
    this.reader = new Reader(connection, (path) => fetchFile({ name: LLVM, ref: ref ?? '' }, path));
  }

  /** Undefined if there is no such header. Throws `Trouble`. */
  async text(name: string): Promise<string | undefined> {
    const project = projectOf(name);
    if (!project) return undefined;
    if (this.ref === undefined && packs.has(project)) {
      return packedHeader(name).catch((error: unknown) => {
        throw new Trouble(`LLVM's headers could not be loaded: ${messageOf(error)}.`);
      });
    }
    if (!isWhole(name)) return undefined;
    if (this.ref === undefined) {
      const whose = project.toUpperCase();
      throw new Trouble(
        `${name} is a header of ${whose}'s, which this site does not carry.`,
        'headers',
      );
    }
    const path = `${project}/include/${name}`;
    if (!this.surveyed.has(path)) {
      const { reached } = await this.reader.survey(path, ['llvm/include', 'mlir/include']);
      for (const each of reached) this.surveyed.add(each);
    }
    return (await this.reader.read(path))?.text;
  }
}
