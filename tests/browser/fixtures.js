// Gives each browser test a `playground`: the open page, with the things that a user does to it.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { test as base, expect } from '@playwright/test';
import { lacks } from '../optional.js';

export { CORPUS, PACKED_LLVM, SHARED } from '../optional.js';
export { expect };

/** Skips the running test, and says why, unless all these paths exist. */
export function needs(...paths) {
  const info = base.info();
  info.skip(paths.some((path) => lacks(path, `"${info.title}"`)));
}

class Playground {
  constructor(page) {
    this.page = page;
    this.source = page.getByRole('region', { name: 'Source', exact: true });
    this.results = page.getByRole('region', { name: 'Results' });
    this.editor = this.source.locator('.cm-content');
    this.status = page.locator('.status');
    /** The visible entries of the list of problems. */
    this.problems = page.locator('.problems .problem');
    /** The underlined ranges in the editor. */
    this.squiggles = this.source.locator('.cm-lintRange');
    /** The names in the Records view. */
    this.names = this.results.locator('.record-title b');
  }

  record(name) {
    return this.results.locator(`[data-record="${name}"]`);
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Waits until the text as it stands has been evaluated. */
  async settled() {
    await expect(this.status).not.toHaveAttribute('data-activity', 'working', { timeout: 100_000 });
    expect(await this.source.getByText('The evaluator stopped').allTextContents()).toEqual([]);
  }

  /** How many statements the last edit caused to be evaluated. */
  async statements() {
    await this.settled();
    return Number(await this.status.getAttribute('data-statements'));
  }

  /** The tab of a view, which it has only if the records call for it or it has been opened. */
  viewTab(title) {
    return this.page.getByRole('tablist', { name: 'Views' }).getByRole('tab', { name: title });
  }

  /** Opens any view: by its tab, or else from the list of all. */
  async showView(title) {
    if (await this.viewTab(title).isVisible()) return this.viewTab(title).click();
    await this.button('All views').click();
    await this.page.getByRole('option', { name: new RegExp(`^${title} `) }).click();
    await expect(this.viewTab(title)).toHaveAttribute('aria-selected', 'true');
  }

  /** Types into the command palette, and takes its first choice. */
  async command(typed) {
    await this.page.keyboard.press('ControlOrMeta+k');
    await this.page.getByRole('dialog', { name: 'Commands' }).getByRole('combobox').fill(typed);
    await this.page.keyboard.press('Enter');
  }

  fileTab(name) {
    return this.page.getByRole('tablist', { name: 'Files' }).getByRole('tab', { name });
  }

  /** Opens `VIEW/name`, for examples/VIEW/NN-name.td. */
  async openExample(id) {
    await this.button('Gallery').click();
    await this.page.locator(`[data-example="${id}"]`).click();
    await this.settled();
  }

  /** Opens files: a list of paths, or an object from names to their text or bytes. */
  async openFiles(files) {
    const entries = Array.isArray(files)
      ? files.map((path) => [basename(path), readFileSync(path)])
      : Object.entries(files);
    const chosen = entries.map(([name, content]) => ({
      name,
      mimeType: 'text/plain',
      buffer: Buffer.from(content),
    }));
    await this.page.locator('#file-picker').setInputFiles(chosen);
    await this.page
      .getByRole('tab')
      .and(this.page.getByTitle(chosen[0].name, { exact: true }))
      .waitFor();
    await this.settled();
  }

  /** Opens a folder of the disk. A large one then asks for a file, which is `name`. */
  async openFolder(folder, name) {
    await this.button('Open').click();
    await this.page.locator('input[webkitdirectory]').setInputFiles(folder);
    if (name) await this.pick(name);
    await expect(this.page.locator('.workspace-title')).toContainText(basename(folder));
    await this.settled();
  }

  /** Chooses a file in a dialog that lists them. */
  async pick(name) {
    await this.page.getByRole('combobox', { name: 'Part of a file' }).fill(name);
    await this.page.getByRole('option', { name }).first().click();
  }

  /** Types a reference into the Open dialog. The page's base address must be a mock's. */
  async fetch(reference) {
    await this.button('Open').click();
    await this.page.getByRole('textbox', { name: 'File on GitHub' }).fill(reference);
    await this.page.keyboard.press('Enter');
  }

  /** The link that the Share dialog gives. */
  async link() {
    await this.button('Share').click();
    const link = await this.page.getByRole('textbox', { name: 'Link' }).inputValue();
    await this.button('Close').click();
    return link;
  }

  /** Waits until the database has every change. */
  async saved() {
    await expect(this.page.locator('[data-saving=false]')).toHaveText('Saved in this browser');
  }

  /** Replaces the whole text of the open file. */
  async setText(text) {
    await this.editor.press('ControlOrMeta+a');
    await this.type(text);
  }

  /** Adds text at the end of the open file. */
  async append(text) {
    await this.editor.press('ControlOrMeta+End');
    await this.type(text);
  }

  /** Selects the next `text` after the cursor, through the editor's search. It may hold `\n`. */
  async find(text) {
    await this.editor.press('ControlOrMeta+f');
    const field = this.source.getByRole('textbox', { name: 'Find' });
    await this.source.getByRole('checkbox', { name: 'match case' }).check();
    await field.fill(text.replaceAll('\\', '\\\\').replaceAll('\n', '\\n'));
    await field.dispatchEvent('change');
    await field.press('Enter');
    await field.press('Escape');
  }

  /** Replaces the next `from` after the cursor, in one edit. */
  async replace(from, to) {
    await this.find(from);
    await this.type(to);
  }

  /** Replaces the selection in one edit, as pasting does, and waits for the evaluation. */
  async type(text) {
    if (text === '') {
      await this.page.keyboard.press('Delete');
    } else {
      await this.editor.evaluate((editor, text) => {
        const clipboardData = new DataTransfer();
        clipboardData.setData('text/plain', text);
        editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, cancelable: true }));
      }, text);
    }
    await this.settled();
  }

  /** Clicks a button that saves a file, and gives the file's bytes. */
  async download(button = this.button('Download file')) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), button.click()]);
    return readFileSync(await download.path());
  }
}

/**
 * Opens the playground in a page, as a further tab would. Unless this `isFirst`, a browser that has
 * nothing else open has the toy instruction set, with its few plain records.
 */
export async function visit(page, address = process.env.TDLAB_SITE, { isFirst = false } = {}) {
  if (!isFirst) {
    await page.addInitScript(() => {
      try {
        localStorage['tdlab.open'] ??= 'records/toy-instructions';
      } catch {
        // A blank page has no storage.
      }
    });
  }
  await page.goto(address);
  const playground = new Playground(page);
  await playground.settled();
  return playground;
}

export const test = base.extend({
  // A service worker would fetch the whole site in every test, and hide requests from `page.route`.
  serviceWorkers: 'block',
  isFirstVisit: [false, { option: true }],
  playground: async ({ page, isFirstVisit }, use) => {
    const faults = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => {
      if (/Content Security Policy/.test(message.text())) faults.push(message.text());
    });
    await use(await visit(page, undefined, { isFirst: isFirstVisit }));
    expect(faults, 'uncaught errors in the page').toEqual([]);
  },
});
