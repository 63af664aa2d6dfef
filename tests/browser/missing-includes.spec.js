// The `include` that an unknown name needs, in the page and from the API.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../optional.js';
import { expect, needs, PACKED_LLVM, test } from './fixtures.js';

const { evaluate, evaluateFile } = await import(
  pathToFileURL(join(ROOT, 'target/site/embed/api.js'))
);

const BASE = 'include "mlir/IR/OpBase.td"';
const EFFECTS = 'include "mlir/Interfaces/SideEffectInterfaces.td"';
const USE = 'def Weigh { Trait Needs = Pure; }';

async function takeFix(playground, page, title) {
  await expect(playground.problems).toHaveText([new RegExp(`it comes from ${title}`)]);
  await playground.problems.getByRole('button', { name: `Add ${title}` }).click();
  await expect(playground.problems).toHaveCount(0);
  return page.evaluate(() =>
    performance
      .getEntriesByType('resource')
      .flatMap(({ name }) => /(\w+)-[^/]+\.pack$/.exec(name)?.[1] ?? []),
  );
}

test('a packed header of the family in use is offered, after the last include', async ({
  playground,
  page,
}) => {
  needs(PACKED_LLVM);
  await playground.setText(`${BASE}\n\n${USE}\n`);
  expect(await takeFix(playground, page, EFFECTS)).toEqual(['mlir']);
  expect(String(await playground.download())).toBe(`${BASE}\n${EFFECTS}\n\n${USE}\n`);
});

test("a workspace's own file is offered, even if the index cannot be had", async ({
  playground,
  page,
}) => {
  await page.route('**/*.index', (route) => route.abort());
  await playground.openFiles({
    'room.td': 'include "walls.td"\ndef Desk : Torchlight;\n',
    'walls.td': 'def Wall;\n',
    'lights.td': 'class Torchlight { int Watts = 3; }\n',
  });
  expect(await takeFix(playground, page, 'include "lights.td"')).toEqual([]);
  await expect(playground.record('Desk')).toContainText('Watts = 3');
});

test('the API offers packed headers', async () => {
  needs(PACKED_LLVM);
  const { diagnostics } = await evaluate(`${BASE}\n${USE}`);
  expect(diagnostics.map(({ fix }) => fix.replacement)).toEqual([`\n${EFFECTS}`]);
});

test('the API searches the include folders of a file on disk', async () => {
  const folder = test.info().outputPath('my headers');
  mkdirSync(join(folder, 'parts'), { recursive: true });
  writeFileSync(join(folder, 'parts/lights.td'), 'class Torchlight;');
  writeFileSync(join(folder, 'room.td'), 'def Desk : Torchlight;');
  const { diagnostics } = await evaluateFile(join(folder, 'room.td'), { includeDirs: [folder] });
  expect(diagnostics.map(({ fix }) => fix.replacement)).toEqual(['include "parts/lights.td"\n']);
});
