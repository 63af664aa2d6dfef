// A folder that `tdlab serve DIR --write` offers: saving to it, and following it.
import { mkdirSync, readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '../../web/src/api/server';
import { ROOT } from '../optional.js';
import { expect, test, visit } from './fixtures.js';

test('Ctrl-S saves, the disk is followed, and a newer file stays', async ({ page }, info) => {
  mkdirSync(info.outputPath('room'), { recursive: true });
  const sources = realpathSync(info.outputPath('room'));
  const [room, lamp] = ['room.td', 'lamp.td'].map((name) => join(sources, name));
  writeFileSync(room, 'include "lamp.td"\r\ndef Desk : Lamp;\r\n');
  writeFileSync(lamp, 'class Lamp { int Watts = 40; }\n');
  const site = realpathSync(join(ROOT, 'target/site'));
  const server = await serve({ site, sources, key: 'secret' }, 0);
  try {
    const address = `http://127.0.0.1:${server.address().port}/#folder=secret`;
    const playground = await visit(page, address);
    await expect(playground.record('Desk')).toContainText('Watts = 40');
    expect(page.url()).not.toContain('secret');

    await playground.append('def Hall : Lamp;');
    await page.keyboard.press('ControlOrMeta+s');
    await expect(page.getByText('Saved room.td to room.')).toBeVisible();
    expect(readFileSync(room, 'utf8')).toContain('def Desk : Lamp;\r\ndef Hall : Lamp;');

    writeFileSync(lamp, 'class Lamp { int Watts = 600; }\n');
    await expect(playground.record('Hall')).toContainText('Watts = 600');

    await playground.append(' def Mine;');
    writeFileSync(room, 'def Theirs;\n');
    await playground.button('Save to folder').click();
    await expect(page.getByText('Not saved, because changed on the disk too')).toBeVisible();
    expect(readFileSync(room, 'utf8')).toBe('def Theirs;\n');
    await playground.button('Revert file').click();
    await expect(playground.names).toHaveText(['Theirs']);
  } finally {
    server.closeAllConnections();
    server.close();
  }
});
