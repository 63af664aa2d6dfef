// The editor's help with the text: navigation, hover, completion, hints, folding and repair.
import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './fixtures.js';

const LAMPS = `// Gives light.
class Lamp<int watts, string colour = "white"> {
  int Watts = watts;
}
multiclass Pair<int watts> {
  def Left : Lamp<watts>;
  def Right : Lamp<!mul(watts, 2)>;
}
`;
const ROOM = `include "lamps.td"
// é😀
def Desk : Lamp<40, "red"> { let Watts = !add(20, 5); }
defm Wall : Pair<7>;
defvar favourite = WallRight;
`;

async function openRoom(playground) {
  await playground.openFiles({ 'room.td': ROOM, 'lamps.td': LAMPS });
  await playground.fileTab('room.td').click();
  await expect(playground.source.locator('.assist-count')).toHaveCount(1);
}

const selected = (page) => expect.poll(() => page.evaluate(() => String(getSelection())));
const lineOf = (playground) => playground.editor.locator('.cm-activeLine');

test('definitions, references, the outline and the way back', async ({ playground, page }) => {
  await openRoom(playground);
  await playground.find('Lamp<40');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('F12');
  await expect(lineOf(playground)).toContainText('class Lamp<');
  await selected(page).toBe('Lamp');

  await page.keyboard.press('Shift+F12');
  const options = playground.source.getByRole('option');
  await expect(options).toContainText(['class Lamp', 'def Left', 'def Right', 'def Desk']);
  const { violations } = await new AxeBuilder({ page }).include('.editor').analyze();
  expect(violations.map(({ id }) => id)).toEqual([]);
  await page.keyboard.type('room');
  await page.keyboard.press('Enter');
  await expect(lineOf(playground)).toContainText('def Desk');
  await page.keyboard.press('Escape');
  await expect(options).toHaveCount(0);
  await page.keyboard.press('Alt+ArrowLeft');
  await expect(lineOf(playground)).toContainText('class Lamp<');

  await page.keyboard.press('ControlOrMeta+Shift+o');
  await expect(options).toContainText(['Lamp', 'Watts', 'Pair', 'Left', 'Right']);
  await page.keyboard.type('wallr');
  await page.keyboard.press('Enter');
  await expect(lineOf(playground)).toContainText('defm Wall');
});

test('hovers, hints, counts of records and folds', async ({ playground, page }) => {
  // A line gets hints only where it has room for them.
  await page.setViewportSize({ width: 1700, height: 800 });
  await openRoom(playground);
  const hints = playground.source.locator('.assist-hint');
  await expect(hints.nth(1)).toHaveAttribute('data-label', 'colour:');
  await playground.button('Hints').click();
  await expect(hints).toHaveCount(0);

  const hover = playground.source.locator('.assist-hover');
  await playground.editor.locator('.syntax-name', { hasText: 'Desk' }).hover();
  await expect(hover).toContainText('Watts= 25');
  await page.mouse.move(0, 0);
  await playground.find('WallRight');
  await page.keyboard.press('ControlOrMeta+i');
  await expect(hover).toContainText('Watts= 14');
  await page.keyboard.press('ArrowLeft');

  await playground.button('Show 2 records').click();
  await expect(playground.names).toHaveText(['WallLeft', 'WallRight']);

  await playground.fileTab('lamps.td').click();
  await playground.source.getByTitle('Fold', { exact: true }).nth(1).click();
  await expect(playground.editor).not.toContainText('def Left');
  await playground.editor.press('ControlOrMeta+Home');
  await page.keyboard.press('ControlOrMeta+/');
  await expect(lineOf(playground)).toHaveText('Gives light.');

  await playground.find('watts');
  await page.keyboard.press('F2');
  await page.getByLabel('New name').fill('7w');
  await page.keyboard.press('Enter');
  await expect(playground.source).toContainText('Renamed in 2 places.');
  expect(String(await playground.download())).toContain(
    'Watts = 7w;\n}\nmulticlass Pair<int watts>',
  );
});

test('a rename reaches every file, and one that a pasted name cannot follow is refused', async ({
  playground,
  page,
}) => {
  await openRoom(playground);
  const rename = async (old, name) => {
    await playground.find(old);
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('F2');
    await page.getByLabel('New name').fill(name);
    await page.keyboard.press('Enter');
  };
  await rename('Lamp<40', 'Light');
  await expect(page.getByText('Renamed Lamp to Light in 4 places of 2 files.')).toBeVisible();
  await playground.fileTab('lamps.td').click();
  expect(String(await playground.download())).toBe(LAMPS.replaceAll('Lamp', 'Light'));
  await playground.fileTab('room.td').click();
  await rename('Wall :', 'Hall');
  await expect(playground.editor).toContainText('favourite = HallRight');

  await playground.append('def Other { Light L = !cast<Light>("Hall" # "Left"); }');
  await rename('Hall :', 'Porch');
  await expect(playground.source.getByRole('alert')).toContainText('room.td:6 would have an error');
  await page.keyboard.press('Escape');
  await expect(playground.editor).toContainText('defm Hall');
});

test('Shift+Alt+F formats the file, unless it has an error', async ({ playground, page }) => {
  await playground.openFiles({ 'a.td': 'class  A{\r\nint x=1;  \r\n}' });
  await expect(playground.button('Format')).toBeVisible();
  await playground.editor.press('Shift+Alt+F');
  await expect(playground.source).toContainText(/Formatted \d+ places/);
  expect(String(await playground.download())).toBe('class A {\r\n  int x = 1;\r\n}\r\n');
  await playground.append('def  B : ;');
  await playground.button('Format').click();
  await expect(page.getByText(/Not formatted. Line 4/)).toBeVisible();
});

test('completion and signatures follow text that has errors', async ({ playground, page }) => {
  await openRoom(playground);
  const options = playground.source.locator('.cm-completionLabel');
  const accept = async (typed, first) => {
    await page.keyboard.type(typed);
    await expect(options.first()).toHaveText(first);
    // CodeMirror ignores keys just after a list opens, and while it is out of date.
    await expect(async () => {
      if ((await options.count()) > 0) await options.first().click({ timeout: 500 });
      await expect(lineOf(playground)).toContainText(first, { timeout: 500 });
    }).toPass();
  };
  await playground.append('def Broken : ;\nclass Torch<int cells, bit on> : Lamp<1>;\n');
  // A key is typed while the list for the one before is being asked for.
  await page.keyboard.type('def T : T');
  await expect(options.first()).toHaveText('Torch');
  await page.evaluate(() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message) {
      post.call(this, message);
      if (message.name !== 'completion') return;
      Worker.prototype.postMessage = post;
      document.execCommand('insertText', false, 'r');
    };
  });
  await page.keyboard.type('o');
  await expect(playground.source.locator('.cm-completionMatchedText').first()).toHaveText('Tor');
  await accept('', 'Torch');
  await page.keyboard.type('<2, ');
  await expect(playground.source.locator('[aria-current=true]')).toHaveText('bit on');
  await page.keyboard.type('1> {');
  await page.keyboard.press('Enter');
  await accept('let ', 'Watts');
  await accept(' = !siz', '!size');
  await page.keyboard.type('([favourite]);');
  await playground.append('\n');
  await accept('include "tdlab/sd', 'sdnode.td');
  expect(String(await playground.download())).toContain(
    'def T : Torch<2, 1> {\n  let Watts = !size([favourite]);\n}\ninclude "tdlab/sdnode.td"',
  );
});

test('questions are answered while a long evaluation runs', async ({ playground, page }) => {
  await playground.setText('def A;\n');
  const slow = 'foreach i = 0...99 in foreach j = 0...9999 in assert !ge(j, 0), "";';
  await page.keyboard.insertText(slow.repeat(300));
  await page.keyboard.insertText(' class Later; def B : Later');
  await page.keyboard.press('F12');
  await selected(page).toBe('Later');
  await expect(playground.status).toHaveAttribute('data-activity', 'working');
  await playground.setText('');
});

test('a fix is chosen by keyboard, and pasted line numbers are removed on request', async ({
  playground,
  page,
}) => {
  await playground.setText('class Lamp { int Watts; }\ndef Desk : Lamp { let Wats = 60; }');
  await page.keyboard.press('ControlOrMeta+.');
  await expect(playground.source.getByRole('option').first()).toContainText('Change to Watts');
  await page.keyboard.press('Enter');
  await expect(playground.record('Desk')).toContainText('Watts = 60');

  await playground.find('Desk');
  await page.keyboard.press('ControlOrMeta+i');
  await expect(page.locator('.assist-hover')).toHaveCount(1);
  await page.keyboard.press('Shift+F12');
  await expect(page.locator('.assist-hover')).toHaveCount(0);

  await playground.append('\n');
  await expect(playground.button('Remove line numbers')).toHaveCount(0);
  await playground.type('9  def Floor : Lamp {\n10   let Watts = 9;\n11 }\n');
  await playground.button('Remove line numbers').click();
  await expect(playground.names).toHaveText(['Desk', 'Floor']);

  await playground.openFiles({ 'copy.td': '1// A copy. 2def A; 3 4def B;' });
  await playground.button('Remove line numbers').click();
  await expect(playground.editor.locator('.cm-line')).toHaveText([/copy/, /A/, '', /B/, '']);
});
