// embed.js, the one script that a page names. It works as a classic script and as a module.
import { define, type Live } from './element';
import { upgrade } from './upgrade';

/** The path of the rest, from this script. The build fills it in. */
declare const LIVE: string;

const script =
  document.currentScript ?? document.querySelector('script[type="module"][src*="embed.js"]');
const home = script instanceof HTMLScriptElement ? script.src : '';

define(
  // A classic script from another origin cannot import by a relative path.
  () => import(/* @vite-ignore */ home ? new URL(LIVE, home).href : LIVE) as Promise<Live>,
  home ? new URL('.', home).href : undefined,
);
if (script?.dataset.upgrade !== undefined) upgrade(script.dataset.upgrade, script.dataset.options);
