// What the pack-headers plugin offers to the page.
declare module 'virtual:headers' {
  /** The version of the packed LLVM; empty if the build found none. */
  export const version: string;
  /** The address of each pack, by the first folder of the paths in it. */
  export const packs: ReadonlyMap<string, string>;
  /** The address of the list of the names in those packs; empty if there are none. */
  export const index: string;
}
