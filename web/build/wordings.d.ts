// What the gather-wordings plugin offers to the reference.
declare module 'virtual:wordings' {
  /** Each code with the words of a message, ours or LLVM's. */
  export const wordings: [code: string, words: string][];
}
