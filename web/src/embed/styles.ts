// The one style sheet of all shadow roots. The build turns each import of CSS into a call of `adopt`.

export const sheet = new CSSStyleSheet();
let rules = '';

export function adopt(css: string): void {
  sheet.replaceSync((rules += css));
}
