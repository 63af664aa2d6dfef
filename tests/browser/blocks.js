// What a reader does to the live blocks of a page, and servers that close with their test.
import { test as base, expect } from '@playwright/test';
import { fileServer } from '../file-server.js';

export { expect };

export class Block {
  /** `element` is a <tdlab-playground>, or the frame that holds a block. */
  constructor(element) {
    this.element = element;
    this.box = element.locator('.block');
    this.editor = element.locator('.source .cm-content');
    this.names = element.locator('.record-title b');
    this.problems = element.locator('.problem');
    this.link = element.getByRole('link', { name: 'Open in playground' });
  }

  /** The block of this number on the page, from 0, once it is in sight and has been evaluated. */
  static async at(page, number) {
    const block = new Block(page.locator('tdlab-playground').nth(number));
    await block.element.evaluate((element) => element.scrollIntoView());
    await expect(block.box).toHaveAttribute('aria-busy', 'false');
    return block;
  }

  record(name) {
    return this.element.locator(`[data-record="${name}"]`);
  }

  button(name) {
    return this.element.getByRole('button', { name });
  }

  async append(text) {
    await this.editor.press('ControlOrMeta+End');
    await this.editor.page().keyboard.insertText(text);
  }

  async setText(text) {
    await this.editor.press('ControlOrMeta+a');
    await this.editor.page().keyboard.insertText(text);
  }
}

export const test = base.extend({
  serve: async ({ page }, use) => {
    const [servers, faults] = [[], []];
    page.on('pageerror', (error) => faults.push(error.message));
    await use(async (options) => servers[servers.push(await fileServer(options)) - 1]);
    for (const server of servers) server.close();
    expect(faults, 'uncaught errors in the page').toEqual([]);
  },
});
