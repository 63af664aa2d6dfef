// `tdlab/element`: the element for pages that are built with a bundler.
import { define } from './element';

// Frameworks import a page's modules on the server too.
if (typeof customElements !== 'undefined') define(() => import('./live'));

export { upgrade } from './upgrade';
