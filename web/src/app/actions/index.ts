// The playground's actions that a first result does not need, as one script.
export * from './address';
export * from './disk';
export * from './export';
export * from './folder';
export * from './gallery';
export * from './navigate';
export * from './open';
export * from './pull';
