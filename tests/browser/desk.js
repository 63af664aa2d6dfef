// Gives a test of the tour or the reference a `desk`: the page, with the things that a learner does to it.
import AxeBuilder from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';

export { expect };

export class Desk {
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole('region', { name: 'Source' }).locator('.cm-content');
    this.results = page.getByRole('region', { name: 'Results' });
    this.verdict = page.getByRole('region', { name: 'Check' });
  }

  open(path) {
    return this.page.goto(process.env.TDLAB_SITE + path);
  }

  press(name) {
    return this.page.getByRole('button', { name }).first().click();
  }

  follow(name) {
    return this.page.getByRole('link', { name }).first().click();
  }

  async setText(text) {
    await this.editor.press('ControlOrMeta+a');
    await this.page.keyboard.insertText(text);
  }

  /** Presses Tab, or Shift and Tab, until `target` has the focus. Escape lets it leave an editor. */
  async tabTo(target, key = 'Tab') {
    await target.waitFor();
    for (let presses = 0; presses < 200; presses++) {
      if (await target.evaluate((element) => element === document.activeElement)) return;
      if (await this.page.evaluate(() => document.activeElement.matches('.cm-content')))
        await this.page.keyboard.press('Escape');
      await this.page.keyboard.press(key);
    }
    throw new Error(`Tab does not reach ${target}`);
  }

  async expectAccessible() {
    const { violations } = await new AxeBuilder({ page: this.page }).analyze();
    expect(violations.filter(({ impact }) => ['serious', 'critical'].includes(impact))).toEqual([]);
  }
}

export const test = base.extend({
  // A service worker would fetch the whole site in every test.
  serviceWorkers: 'block',
  desk: async ({ page }, use) => {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    await use(new Desk(page));
    expect(faults, 'uncaught errors in the page').toEqual([]);
  },
});
