// The addresses of the reference's entries.

/** A statement's or an operator's id is its name. A code needs a prefix, since `dump` is both. */
export const errorId = (code: string) => `error/${code}`;

export const addressOf = (id: string) => `#${encodeURIComponent(id).replace('%2F', '/')}`;
