// Names keys as this platform's keyboards label them.

export const isMac = /Mac|iP/.test(navigator.userAgent);

/** `Mod` is the key that goes with shortcuts. */
export const keyName = (key: string) => key.replace('Mod', isMac ? '⌘' : 'Ctrl');
