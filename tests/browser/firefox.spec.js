// The main flow in Firefox, which Puppeteer drives over WebDriver BiDi, as Playwright cannot.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { expect, test } from '@playwright/test';
import { launch } from 'puppeteer-core';
import { needs } from './fixtures.js';
import { startMock, TOY } from './repository.js';

const onPath = ['firefox-esr', 'firefox'].flatMap((name) =>
  process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
);
const executablePath = process.env.TDLAB_FIREFOX ?? onPath.find(existsSync) ?? 'firefox';

test('in Firefox, a fragment is fetched, followed, edited, kept and shared', async () => {
  needs(executablePath);
  const mock = await startMock();
  const browser = await launch({ browser: 'firefox', executablePath });
  const faults = [];
  const open = async (context) => {
    const page = await context.newPage();
    page.on('pageerror', (error) => faults.push(error.message));
    page.setDefaultTimeout(60_000);
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(`${process.env.TDLAB_SITE}icon.svg`);
    await page.evaluate((base) => localStorage.setItem('tdlab.github.base', base), mock.base);
    return page;
  };
  const click = (page, text) => page.locator(`button::-p-text(${text})`).click();
  const text = (page, selector) =>
    page.evaluate((it) => document.querySelector(it)?.textContent ?? '', selector);
  const shows = (page, selector, wanted) =>
    expect.poll(() => text(page, selector)).toContain(wanted);
  const press = async (page, key) => {
    await page.keyboard.down('Control');
    await page.keyboard.press(key);
    await page.keyboard.up('Control');
  };

  try {
    const page = await open(browser);
    await page.goto(process.env.TDLAB_SITE);
    await shows(page, '.machine-card', 'add $rd, $ra, $rb');
    await click(page, 'Open');
    await page.locator('[aria-label="File on GitHub"]').fill(`acme/llvm@v1:${TOY}/ToyInstrInfo.td`);
    await page.keyboard.press('Enter');
    await shows(page, '[data-record=Add]', 'Size = 4');

    await page.click('.cm-content');
    await press(page, 'Home');
    for (let column = 0; column < 'def Add : In'.length; column++)
      await page.keyboard.press('ArrowRight');
    await page.keyboard.press('F12');
    await shows(page, '.cm-activeLine', 'class Inst');
    await page.keyboard.press('Home');
    await page.keyboard.type('let Size = 2 in ');
    await shows(page, '[data-record=Add]', 'Size = 2');

    await page.reload();
    await shows(page, '[data-record=Add]', 'Size = 2');
    await click(page, 'Share');
    const link = await (await page.waitForSelector('[aria-label=Link]')).evaluate((it) => it.value);

    const other = await open(await browser.createBrowserContext());
    await other.goto(link);
    await click(other, 'Fetch from');
    await shows(other, '[data-record=Add]', 'Size = 2');
    expect([...faults, ...mock.improper]).toEqual([]);
  } finally {
    await browser.close();
    mock.close();
  }
});
