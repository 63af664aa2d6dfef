// Each track of the tour, taken from the contents to its end with the keyboard alone.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { applyDiff } from '../../web/src/tour/files';
import { ROOT } from '../optional.js';
import { expect, test } from './desk.js';

/** The diff that solves a lesson, which is of the file that it opens. */
function solutionOf(name) {
  const folder = join(ROOT, 'examples/tour');
  const file = readdirSync(folder).find((each) => each.replace(/^\d+-/, '') === `${name}.md`);
  return /## Solution.*?```diff\n(.*?)\n```/s.exec(readFileSync(join(folder, file), 'utf8'))[1];
}

/** Each lesson, with something that its view shows once it is solved. */
const TRACKS = {
  'A toy CPU': {
    'register-classes': 'R7',
    operands: 'STORE',
    encodings: '0x1283',
    aliases: '0x1205',
    decoding: 'sub r6, r2, r4',
    'decoding-conflict': 'SHLI',
    patterns: 'i32',
    'pattern-types': 'i32',
  },
  'An MLIR dialect': {
    mlir: 'calc.shift',
    'assembly-format': 'calc.shift',
    traits: 'calc.add',
    rewrites: 'AddNegated',
  },
  'A generator of your own': {
    templates: 'OP_JumpIf = 16,',
    filters: 'OP_JUMP_IF = 0x10,',
    'template-dags': 'void run_push(VM *vm, int32_t value);',
    rules: 'OP_JUMP_IF = 0x10,',
  },
};

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

for (const [track, lessons] of Object.entries(TRACKS)) {
  test(`${track} is made by keyboard`, async ({ desk, page }) => {
    test.slow();
    const take = async (link) => {
      await desk.tabTo(link);
      await page.keyboard.press('Enter');
    };
    const card = page.getByRole('region', { name: track });
    await desk.open('tour/');
    await take(page.getByRole('link', { name: 'I know the language' }));
    await take(card.getByRole('link', { name: 'Start this track' }));

    for (const [name, shown] of Object.entries(lessons)) {
      await expect(page).toHaveURL(new RegExp(`#${name}$`));
      await expect(desk.verdict).toContainText('Not yet.');
      await desk.tabTo(desk.editor);
      await page.keyboard.press('ControlOrMeta+a');
      await page.keyboard.press('ControlOrMeta+c');
      const start = await page.evaluate(() => navigator.clipboard.readText());
      await page.keyboard.insertText(applyDiff(start, solutionOf(name)));
      await expect(desk.verdict).toContainText('Solved.');
      await expect(desk.results).toContainText(shown);
      await desk.expectAccessible();
      await take(desk.verdict.getByRole('link'));
    }
    await expect(page.getByRole('heading', { name: 'Make something' })).toBeFocused();
    await expect(card).toContainText('Finished');
    await desk.expectAccessible();
  });
}
