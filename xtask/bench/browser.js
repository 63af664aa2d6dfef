// Measures the shipped site in Chromium: its worker alone, and the page around it.
import { chromium, expect } from '@playwright/test';
import { visit } from '../../tests/browser/fixtures.js';
import { firstResult, fullModule, gzipped } from '../../tests/browser/modules.js';
import { openWorker } from '../../tests/browser/worker.js';

/** A browser of its own for each measurement, so that no compiled code is left from the last. */
async function inBrowser(measure) {
  const browser = await chromium.launch({ executablePath: process.env.TDLAB_CHROMIUM });
  try {
    const page = await browser.newPage({ serviceWorkers: 'block' });
    // Chromium is still starting its own processes, which would compete with what is measured.
    await page.waitForTimeout(2000);
    return await measure(page);
  } finally {
    await browser.close();
  }
}

/** Runs in the page. Gives the worker's own account of the first load, and of each edit to the root. */
async function driveWorker({ load }, { root, includeDirs, files, edits }) {
  // An empty file has the worker fetch the full module, which is no part of an evaluation.
  await load([['empty.td', '']], 'empty.td');
  const { summary, effort } = await load(files, root, includeDirs);
  if (summary.failed) throw new Error(summary.problems[0].message);
  const efforts = [effort];
  for (const text of edits) efforts.push((await load([[root, text]])).effort);
  return efforts;
}

export function timeWorker({ root, includeDirs }, files, edits = []) {
  return inBrowser(async (page) =>
    (await openWorker(page)).evaluate(driveWorker, { root, includeDirs, files, edits }),
  );
}

/** Runs in the page. Gives the time that each query takes to its first rows. */
async function driveQueries({ load, ask }, { root, includeDirs, files, queries }) {
  await load(files, root, includeDirs);
  const times = [];
  for (const text of queries) {
    const start = performance.now();
    const { total } = await ask('recordRows', 0, 50, { kind: 'def', text, included: true });
    if (total === 0) throw new Error(`nothing matches ${text}`);
    times.push(performance.now() - start);
  }
  return times;
}

export function timeQueries({ root, includeDirs }, files, queries) {
  return inBrowser(async (page) =>
    (await openWorker(page)).evaluate(driveQueries, { root, includeDirs, files, queries }),
  );
}

/** Runs in the page. Resolves with the time from the next key to the end of the frame that shows `text`. */
function untilPainted([selector, text]) {
  window.painted = new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`${text} never appeared`)), 60_000);
    const watch = ({ timeStamp }) => {
      const frame = () => {
        if (!document.querySelector(selector)?.textContent.includes(text))
          return requestAnimationFrame(frame);
        setTimeout(() => resolve(performance.now() - timeStamp));
      };
      requestAnimationFrame(frame);
    };
    addEventListener('keydown', watch, { once: true, capture: true });
  });
}

async function timeKeys(page, selector, prefix, count) {
  const times = [];
  for (let typed = 1; typed <= count; typed++) {
    await page.evaluate(untilPainted, [selector, prefix + 'x'.repeat(typed)]);
    await page.keyboard.press('x');
    times.push(await page.evaluate(() => window.painted));
  }
  return times;
}

/** Times keys that lengthen the name `prefix`, until the Records view shows the new name. */
async function timeRenaming(playground, prefix, count) {
  await playground.results.getByRole('searchbox').fill(prefix);
  await playground.find(prefix);
  await playground.page.keyboard.press('ArrowRight');
  return timeKeys(playground.page, '.view .virtual-list', prefix, count);
}

export function timeTyping(text, prefix) {
  return inBrowser(async (page) => {
    await page.setContent('<div contenteditable></div>');
    await page.locator('div').focus();
    const empty = await timeKeys(page, 'div', '', 40);
    const playground = await visit(page);
    await playground.setText(text);
    return { empty, ours: await timeRenaming(playground, prefix, 40) };
  });
}

/** Opens a whole target, with the file `edited` in the editor. */
async function openTarget(page, { includeDirs }, files, edited) {
  const asIncluded = (path) =>
    path.slice(includeDirs.find((dir) => path.startsWith(dir)).length + 1);
  const playground = await visit(page);
  await playground.openFiles(
    Object.fromEntries(files.map(([path, text]) => [asIncluded(path), text])),
  );
  await playground.fileTab(edited).click();
  return playground;
}

/**
 * Types `key` over the last character of `text`, `count` times, and mends it again after each. Gives the
 * time from each key to the frame in which the list of problems has `finding`.
 */
export function timeSlip(workload, files, { file, text, key, finding }, count) {
  return inBrowser(async (page) => {
    const playground = await openTarget(page, workload, files, file);
    await playground.find(text);
    await page.keyboard.press('ArrowRight');
    const shown = playground.problems.filter({ hasText: finding });
    const times = [];
    while (times.length < count) {
      await expect(shown).toHaveCount(0, { timeout: 100_000 });
      await playground.settled();
      await page.keyboard.press('Shift+ArrowLeft');
      await page.evaluate(untilPainted, ['.problems', finding]);
      await page.keyboard.press(key);
      times.push(await page.evaluate(() => window.painted));
      await playground.settled();
      await page.keyboard.press('Shift+ArrowLeft');
      await page.keyboard.press(text.at(-1));
    }
    return times;
  });
}

/** Opens a whole target, then types above `line` and scrolls while the rest is evaluated. */
export function timeTarget(workload, files, edited, line) {
  return inBrowser(async (page) => {
    const playground = await openTarget(page, workload, files, edited);
    await playground.replace(line, `def Benchmarked;\n${line}`);
    await page.evaluate(() => {
      window.tasks = [];
      const note = (list) => window.tasks.push(...list.getEntries().map((task) => task.duration));
      new PerformanceObserver(note).observe({ type: 'longtask' });
    });
    const keys = await timeRenaming(playground, 'Benchmarked', 9);
    await playground.editor.hover();
    for (let turn = 0; turn < 20; turn++) await page.mouse.wheel(0, 200);
    await playground.settled();
    return { keys, longTasks: await page.evaluate(() => window.tasks) };
  });
}

/** The gzipped bytes that a first visit needs to show records, and those of the full module. */
export function downloadSizes() {
  return inBrowser(async (page) => ({
    first: gzipped((await firstResult(page)).paths),
    full: gzipped([fullModule()]),
  }));
}
