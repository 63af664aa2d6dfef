// Templates in the page: the Output view, their findings, and how they travel.
import { mkdirSync, writeFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { Block } from './blocks.js';
import { expect, test, visit } from './fixtures.js';

const OPS = 'class Op<int size> { int Size = size; }\ndef Add : Op<2>;\ndef Jump : Op<4>;\n';
const LIST = `{% from "lib/row.jinja" import row %}
{% for op in defs("class:Op") %}
{{ row(op) }}
{% endfor %}
`;
const ROW = '{% macro row(op) %}{{ op }}={{ op.Size }};{% endmacro %}';

const written = ({ results }) => results.locator('.output .cm-content');

test('the output follows both sides, and a line leads to its template and its def', async ({
  playground,
  page,
}) => {
  await playground.openExample('output/opcodes');
  const origin = page.getByRole('group', { name: 'Origin of the line' });
  await written(playground).getByText('OP_RETURN = ').click();
  await expect(origin).toContainText(/opcodes\.h\.jinja:14\s*for\s*Return/);
  await origin.getByRole('button', { name: 'opcodes.h.jinja:14' }).click();
  await expect(playground.source.locator('.cm-activeLine')).toContainText('op.Opcode|hex');
  await playground.type('  {{ op.NAME|upper }} = {{ op.Opcode }},');
  await expect(written(playground)).toContainText('RETURN = 33,');
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);

  await written(playground).getByText('RETURN = ').click();
  await origin.getByRole('button', { name: 'Return' }).click();
  await expect(playground.source.locator('.cm-activeLine')).toContainText('def Return');
  await playground.replace('0x21', '0x22');
  await expect(written(playground)).toContainText('RETURN = 34,');
  const saved = await playground.download(
    playground.results.getByRole('button', { name: 'Download' }),
  );
  expect(String(saved)).toMatch(/^\/\* Generated[^]*RETURN = 34,/);

  await playground.replace('0x22', '0x20');
  await expect(playground.squiggles).toHaveText(['0x20']);
  await expect(playground.problems).toContainText('Return has the opcode of JumpIfZero');
  await expect(playground.results).toContainText('the last output without errors');
});

test('a first template is a click away, and a slip in it has a fix', async ({ playground }) => {
  await playground.showView('Output');
  await playground.button('Add a template').click();
  await expect(written(playground)).toContainText('ADDri: Instruction');
  await playground.setText('{{ def("ADDri").Szie }} bytes');
  await expect(playground.squiggles).toHaveText(['Szie']);
  await playground.problems.getByRole('button', { name: 'Change to' }).click();
  await expect(written(playground)).toHaveText('4 bytes');
});

test('of several generators, the view shows the one that is edited', async ({
  playground,
  page,
}) => {
  await playground.openExample('output/turnstile');
  await expect(written(playground)).toContainText('digraph Turnstile');
  await playground.fileTab('turnstile.py.jinja').click();
  await playground.editor.click();
  await expect(written(playground)).toContainText('class Turnstile:');
  await page.getByRole('combobox', { name: 'Template' }).selectOption('turnstile.dot.jinja');
  await expect(written(playground)).toContainText('digraph Turnstile');
});

test('templates come with a folder, and travel in a link, a zip and embedded blocks', async ({
  playground,
  page,
  context,
}, testInfo) => {
  const folder = testInfo.outputPath('machine');
  mkdirSync(`${folder}/lib`, { recursive: true });
  const files = { 'ops.td': OPS, 'a.jinja': LIST, 'lib/row.jinja': ROW };
  for (const [path, text] of Object.entries(files)) writeFileSync(`${folder}/${path}`, text);
  await playground.openFolder(folder);
  await playground.showView('Output');
  await expect(written(playground)).toHaveText('Add=2;Jump=4;');
  const link = await playground.link();

  await playground.button('Share').click();
  const zip = await playground.download(page.getByRole('button', { name: /zip/i }));
  await page.keyboard.press('Escape');
  await playground.openExample('records/encodings');
  await page
    .locator('#file-picker')
    .setInputFiles({ name: 'a.zip', mimeType: 'application/zip', buffer: zip });
  await expect(written(playground)).toHaveText('Add=2;Jump=4;');

  const linked = await visit(await context.newPage(), link);
  await expect(written(linked)).toHaveText('Add=2;Jump=4;');
  await linked.button('Share').click();
  await linked.page.getByText('Embed', { exact: true }).click();
  const html = linked.page.locator('.snippets textarea');
  await expect(html).toHaveValue(/name="a\.jinja"/);
  const body = `<!doctype html><meta charset="utf-8">${await html.inputValue()}`;
  const address = `${process.env.TDLAB_SITE}docs.html`;
  await page.route(address, (route) => route.fulfill({ body, contentType: 'text/html' }));
  await page.goto(address);
  const [source, template] = [await Block.at(page, 1), await Block.at(page, 2)];
  await source.append('\ndef Nop : Op<1>;');
  await expect(template.element.locator('.output .cm-content')).toHaveText('Add=2;Jump=4;Nop=1;');
});

test('a fence of Jinja is live only if it says that it is ours', async ({ page }) => {
  const fence = (language, text) => `<pre><code class="language-${language}">${text}</code></pre>`;
  const body = `<!doctype html><script defer src="embed.js" data-upgrade></script>
    ${fence('tablegen', 'def Desk { int Watts = 40; }')} ${fence('jinja', '{{ other }}')}
    ${fence('jinja', '{# tdlab: name=a.h.jinja #}\n{{ def("Desk").Watts }} W')}`;
  const address = `${process.env.TDLAB_SITE}docs.html`;
  await page.route(address, (route) => route.fulfill({ body, contentType: 'text/html' }));
  await page.goto(address);
  await expect(page.locator('.output .cm-content')).toHaveText('40 W');
  await expect(page.locator('tdlab-playground')).toHaveCount(2);
});

test('a template that would never end is stopped, and the worker lives on', async ({
  playground,
}) => {
  test.slow();
  await playground.openFiles({ 'a.jinja': 'first' });
  for (const text of [
    '{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}',
    '{% set n = namespace(s="x") %}{% for a in range(99) %}{% set n.s = n.s ~ n.s %}{% endfor %}',
    '{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}',
    '{% block b %}{{ self.b() }}{% endblock %}',
    '{% include "a.jinja" %}',
    `{{ ${'('.repeat(190)}1${')'.repeat(190)} }}`,
    '{% if 1 %}'.repeat(200),
  ]) {
    await playground.setText(text);
    await expect(playground.problems).toContainText('template-limit');
  }
  await playground.setText(
    `{% set a = 1 %}${'{% if a %}'.repeat(140)}{{ a${' + a'.repeat(199)} }}${'{% endif %}'.repeat(140)}`,
  );
  await expect(written(playground)).toHaveText('200');
});
