// Why a file could not be had, and what the user can do about it.

/** Try again; allow the host; fetch LLVM's headers; or open the folder again. */
export type Remedy = 'retry' | 'allow' | 'headers' | 'reopen';

export class Trouble extends Error {
  constructor(
    message: string,
    readonly remedy: Remedy = 'retry',
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown) =>
  error instanceof Error && error.message ? error.message : 'no reason was given';

export const asTrouble = (error: unknown) =>
  error instanceof Trouble ? error : new Trouble(`A file could not be read: ${messageOf(error)}`);
