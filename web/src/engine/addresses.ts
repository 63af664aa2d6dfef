// Where the site has each build of the Wasm module.
import small from '../../../wasm/pkg/small/tdlab_bg.wasm?url';
import full from '../../../wasm/pkg/tdlab_bg.wasm?url';

export const addresses = { small, full };
