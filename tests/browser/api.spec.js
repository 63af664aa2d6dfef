// The JavaScript API as it is built, in Node. tests/install runs it in a browser.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from '../optional.js';
import { expect, needs, PACKED_LLVM, test } from './fixtures.js';
import { VERSION, writeFiles } from './repository.js';

const { evaluate, evaluateFile, format } = await import(
  pathToFileURL(join(ROOT, 'target/site/embed/api.js'))
);

test('a text is formatted, or refused at its error', async () => {
  expect(await format('def  A:B<1,2>;')).toBe('def A : B<1, 2>;\n');
  await expect(format('def A;\ndef B : ;')).rejects.toThrow(/^line 2: /);
});

test('every kind of value has its documented shape', async () => {
  const result = await evaluate(`class Base; class Op : Base; def op : Op;
    def All {
      int Unset; bit Bit = true; int Small = -9007199254740991; int Large = 9007199254740992;
      string Text = "é"; code Code = [{x}]; list<list<string>> Nested = [["list"], []];
      dag Dag = (op:$o 1:$a, $b, (op)); string __proto__ = "a field";
      bits<2> Reg; bits<3> Inst = { Reg{1}, 1, 0 };
    }`);
  const op = { kind: 'def', name: 'op' };
  expect(Object.entries(result.def('All').fields)).toEqual(
    Object.entries({
      Unset: null,
      Bit: 1,
      Small: -Number.MAX_SAFE_INTEGER,
      Large: 2n ** 53n,
      Text: 'é',
      Code: 'x',
      Nested: [['list'], []],
      Dag: {
        kind: 'dag',
        operator: { value: op, name: 'o' },
        args: [
          { value: 1, name: 'a' },
          { value: null, name: 'b' },
          { value: { kind: 'dag', operator: { value: op }, args: [] } },
        ],
      },
      ['__proto__']: 'a field',
      Reg: [null, null],
      Inst: [0, 1, { kind: 'unresolved', text: 'Reg{1}' }],
    }),
  );
  const place = { file: 'main.td', line: 1, column: 34, endLine: 1, endColumn: 36 };
  expect(result.defs('class:Base')).toEqual([
    { name: 'op', place, classes: ['Base', 'Op'], fields: {} },
  ]);
  expect(result.def('Absent')).toBeUndefined();
});

test('errors in TableGen are results, and mistakes in a call throw', async () => {
  const result = await evaluate(
    'class Lamp { int Watts = 1; }\ndef Desk : Lamp { let Wats = 2; }\ndef Hall : Lamp;',
  );
  expect(result.ok).toBe(false);
  expect(result.diagnostics).toMatchObject([
    {
      severity: 'error',
      code: 'unknown-field',
      record: 'Desk',
      place: { line: 2, column: 23 },
      fix: { replacement: 'Watts' },
    },
  ]);
  expect(result.names()).toContain('Hall');
  expect(result.generate('dump-json')).toEqual({ ok: false, diagnostics: result.diagnostics });

  expect(() => result.generate('gen-nothing')).toThrow('there is no action `gen-nothing`');
  expect(() => result.names('Watts>')).toThrow();
  expect(() => result.names('class:Lmap')).toThrow('no class `Lmap`; did you mean `Lamp`?');
  expect(() => result.defs('Wats>1')).toThrow('did you mean `Watts`?');
  expect(() => result.def(1)).toThrow(TypeError);
  await expect(evaluate({ 'a.td': 1 })).rejects.toThrow(TypeError);
  await expect(evaluate({})).rejects.toThrow(TypeError);
  await expect(evaluate('', { language: '21' })).rejects.toThrow('trunk');
  result.dispose();
  result.dispose();
  expect(() => result.names()).toThrow('disposed');
});

test('checks find what evaluation does not, and actions write', async () => {
  const result = await evaluate(readFileSync(join(ROOT, 'examples/sdnode/02-slips.td'), 'utf8'));
  expect([result.ok, result.diagnostics.length, result.check().length]).toEqual([true, 0, 5]);
  const plain = await evaluate('def A { int N = 1; }');
  expect(plain.generate('-print-records').text).toContain('def A {\n  int N = 1;\n}\n');
  expect(JSON.parse(plain.generate('dump-json').text).A.N).toBe(1);
});

test('patterns are listed, typed and matched', async () => {
  const path = join(ROOT, 'examples/patterns/01-small-target.td');
  const result = await evaluate(readFileSync(path, 'utf8'));
  expect(result.patterns('Negate').map(({ modes }) => modes)).toEqual([['DefaultMode'], ['Wide']]);
  expect(result.patternTypes('Negate').result.results[0].types).toEqual([['i32'], ['i64']]);
  expect(result.patternTypes('GPR')).toBeUndefined();
  const winner = { selection: { record: 'Negate' }, conditions: ['the mode is `DefaultMode`'] };
  expect(result.match('(sub 0, i32:$a)')).toMatchObject([winner, { isBeaten: true }]);
  expect(() => result.match('(sub 0)')).toThrow('takes 2 operands');
});

test('an MVE intrinsic has its IR, a test, and its lines in the generated files', async () => {
  const read = (path) => readFileSync(join(ROOT, path), 'utf8');
  const headers = ['llvm/IR/Intrinsics.td', 'llvm/IR/IntrinsicsARM.td'];
  const result = await evaluate({
    'main.td': read('examples/mve/05-mistakes.td').replace('"vadb"', '"vabd"'),
    ...Object.fromEntries(headers.map((path) => [path, read(`tests/mve/include/${path}`)])),
  });
  expect(result.check().map(({ code }) => code)).toContain('mve-overloaded-types');
  const { ir, excerpts } = result.intrinsic('__arm_vabdq_s16');
  expect(ir.lines[2].text).toContain('call <8 x i16> @llvm.arm.mve.vabd.v8i16(');
  expect(ir.lines[2].node).toMatchObject({ path: [], place: { file: 'main.td', column: 7 } });
  expect(ir.test).toMatch(/^\/\/ RUN: [^]*CHECK-LABEL: @test_vabdq_s16\(/);
  expect(excerpts.map(({ lines }) => lines.length > 0)).toEqual([true, true, false, true, true]);
  expect(result.intrinsic('vaddq_n_s8')).toMatchObject({
    noIr: 'its `codegen` dag has a mistake',
    diagnostics: [{ code: 'mve-operand-type' }],
  });
  expect(() => result.intrinsic('vabdq_s61')).toThrow('did you mean `vabdq_s16`?');
});

test('words are decoded and lines are encoded', async () => {
  const path = join(ROOT, 'examples/instructions/01-a-small-machine.td');
  const result = await evaluate(readFileSync(path, 'utf8'));
  expect(result.decode('0x029c')).toMatchObject({ record: 'MUL', text: 'mul r1, r2, r3' });
  expect(result.decode('0x029c').operands[0]).toMatchObject({ name: 'rd', value: 'r1' });
  const [disabled] = result.decode(['0x029c'], { cpu: 'finch1' });
  expect([disabled.record, disabled.problem]).toEqual([
    undefined,
    expect.stringContaining('HasMul'),
  ]);
  expect(result.encode('mov r1, r2', { bigEndian: true }).bytes).toEqual([0x12, 0x80]);
  expect(() => result.encode('nop', { cpu: 'finch3' })).toThrow('did you mean');
  expect(() => result.decode(0x029c)).toThrow('a word must be a string');
});

test("the backends' settings are options", async () => {
  const text =
    'class C { int W = 1; } class D : C { let W = 2; } def A : D { let W = 3; } def B : C;';
  expect((await evaluate(text)).check()).toEqual([]);
  expect((await evaluate(text, { hints: true })).check()).toMatchObject([{ severity: 'note' }]);
  expect((await evaluate(text, { class: 'C' })).generate('print-enums').text).toBe('A, B, \n');
  await expect(evaluate(text, { pointerWidth: 0 })).rejects.toThrow('a whole number above 0');
});

test('show gives the card of an op', async () => {
  const result = await evaluate(`include "tdlab/mlir.td"
    def D : Dialect { let name = "d"; }
    def A : Op<D, "a"> { let arguments = (ins I32:$x); let assemblyFormat = "$x attr-dict"; }`);
  expect(result.show('d.a')).toMatchObject({
    kind: 'op',
    record: 'A',
    members: [{ role: 'operand', name: 'x', constraint: 'I32', place: { line: 3 } }],
    sample: expect.stringContaining('d.a %x\n'),
  });
  expect(() => result.show('D')).toThrow('nothing to show');
});

test('why explains a field and a def', async () => {
  const result = await evaluate(`class Op<int n> { int N = n; bits<4> Inst; let Inst{1-0} = N; }
    multiclass Pair<int n> { def rr : Op<n> { let N = 2; } }
    defm ADD : Pair<1>;`);
  expect(result.why('ADDrr', 'N')).toMatchObject({
    type: 'int',
    value: '2',
    steps: [
      {
        value: '1',
        fate: 'overridden',
        place: { line: 1 },
        inputs: [{ name: 'n' }, { name: 'n', value: '1', place: { line: 3 } }],
      },
      { value: '2', fate: 'holds', place: { line: 2 } },
    ],
  });
  const { bits, steps } = result.why('ADDrr', 'Inst');
  expect(bits).toMatchObject([
    { high: 3, low: 2 },
    { high: 1, low: 0 },
  ]);
  expect(steps[bits[1].step].reads).toEqual([{ record: 'ADDrr', field: 'N', value: '2' }]);
  expect(result.why('ADDrr').statements.map(({ place }) => place.line)).toEqual([3, 2]);
  expect(() => result.why('ADDrr', 'Inzt')).toThrow('did you mean `Inst`');
});

test('a fix lands in its place after a byte-order mark and a lone CR', async () => {
  for (const start of ['\ufeff', '// one\r', '\ufeff// one\r// two\r\n']) {
    const text = `${start}class Lamp; def Desk : Lmap;`;
    for (const content of [text, Buffer.from(text)]) {
      const { diagnostics } = await evaluate({ 'a.td': content });
      const { place, replacement } = diagnostics.find(({ fix }) => fix).fix;
      const line = text.split(/\r\n?|\n/)[place.line - 1];
      expect(line.slice(place.column - 1, place.endColumn - 1)).toBe('Lmap');
      expect(replacement).toBe('Lamp');
    }
  }
});

test('a fix names the later places that get the same text', async () => {
  const { diagnostics } = await evaluate({ 'a.td': 'class Lamp;\ndef A : Lmap;\ndef Bc : Lmap;' });
  expect(diagnostics.map(({ fix }) => fix)).toMatchObject([
    { replacement: 'Lamp', place: { line: 2, column: 9 }, also: [{ line: 3, column: 10 }] },
  ]);
});

test('files come from the call, from `read` and from disk', async () => {
  const root = 'include "a.td"\ninclude "b.td"\n#ifdef MORE\ndef C;\n#endif\n';
  const files = { 'lib/a.td': Buffer.from('\ufeffdef A;', 'utf16le'), 'root.td': root };
  const read = async (path) => (path === 'lib/b.td' ? 'def B;' : undefined);
  const result = await evaluate(files, {
    root: 'root.td',
    includeDirs: ['lib'],
    macros: ['MORE'],
    read,
  });
  expect(result.names()).toEqual(['A', 'B', 'C']);

  const folder = test.info().outputPath();
  for (const [name, text] of [
    ['root.td', root],
    ['a.td', 'def OnDisk;'],
  ])
    writeFileSync(join(folder, name), text);
  const onDisk = await evaluateFile(join(folder, 'root.td'), { includeDirs: [folder] });
  expect([onDisk.names(), onDisk.diagnostics[0].code]).toEqual([['OnDisk'], 'missing-file']);
});

test('a file on disk is in the language of its tree, unless one is given', async () => {
  const checkout = writeFiles(test.info().outputPath(), {
    [VERSION]: 'set(LLVM_VERSION_MAJOR 23)',
    'mlir/a.td': 'def A # !switch(1, 1 : 7, 0);',
  });
  const path = join(checkout, 'mlir/a.td');
  expect((await evaluateFile(path)).names()).toEqual(['A7']);
  expect((await evaluateFile(path, { language: '22' })).diagnostics[0].code).toBe('needs-trunk');
});

test("LLVM's headers are found after the caller's own", async () => {
  needs(PACKED_LLVM);
  const text = 'include "llvm/CodeGen/ValueTypes.td"';
  expect((await evaluate(text)).def('i32').fields.Size).toBe(32);
  const own = { 'a.td': text, 'mine/llvm/CodeGen/ValueTypes.td': 'def Mine;' };
  expect((await evaluate(own, { includeDirs: ['mine'] })).names()).toEqual(['Mine']);
});

test('a long evaluation lets timers run, and can be ended', async () => {
  const long = 'foreach a = 0...99999 in foreach b = 0...9999 in if !lt(b, 0) then def;';
  await expect(evaluate(long, { signal: AbortSignal.timeout(1) })).rejects.toMatchObject({
    name: 'TimeoutError',
  });
  expect((await evaluate('def A;')).names()).toEqual(['A']);
});

const MACHINE = `class Unit<string label> { string Label = label; }
def ALU : Unit<"alu">;  def outs;
class Op<bits<4> opcode> {
  bits<4> Opcode = opcode;  Unit Unit = ALU;  dag Outs = (outs ALU:$rd, 5);
  bits<3> rd;  bits<64> Inst;  let Inst{63...60} = opcode;  let Inst{5...4} = rd{2...1};
}
def Op10 : Op<10>;
def Op9 : Op<9> { int Extra; }`;

test('a script sees the records as a template does', async () => {
  const result = await evaluate(MACHINE);
  const ops = result.records('class:Op');
  const line = ({ NAME, Opcode, Unit, Outs, Inst }) =>
    `${NAME} ${Opcode + 1} ${Unit.Label} ${Outs.operator} ${Outs.named.rd} ${Inst.value} ${Inst.mask} ${Inst.ranges[0].operandLow}\n`;
  const template = `{% for op in defs("class:Op") %}
{{ op.NAME }} {{ op.Opcode + 1 }} {{ op.Unit.Label }} {{ op.Outs.operator }} {{ op.Outs.named.rd }} {{ op.Inst.value }} {{ op.Inst.mask }} {{ op.Inst.ranges[0].operand_low }}
{% endfor %}`;
  expect(line(ops[0])).toBe(`Op9 10 alu outs ALU ${9n << 60n} ${15n << 60n} 1\n`);
  expect(result.render(template)).toEqual({
    ok: true,
    text: ops.map(line).join(''),
    diagnostics: [],
  });

  const [op] = ops;
  expect(op.Unit === result.record('ALU')).toBe(true);
  expect([op.Extra, 'Extra' in op, 'Extra' in ops[1]]).toEqual([null, true, false]);
  expect(op.Inst.ranges).toEqual([
    { operand: 'rd', high: 5, low: 4, width: 2, operandHigh: 2, operandLow: 1 },
  ]);
  expect(JSON.stringify({ ...op.Unit, op })).toBe('{"NAME":"ALU","Label":"alu","op":"Op9"}');
  expect(() => op.Opcdoe).toThrow('`Op9` has no field `Opcdoe`; did you mean `Opcode`?');
  expect(() => op.Inst + 1n).toThrow('not all known');
  expect(() => result.record('Op8')).toThrow('there is no def `Op8`');
  expect([result.isA(op, 'Op'), result.isA('ALU', 'Op')]).toEqual([true, false]);
  expect(result.fields(op).slice(0, 2)).toEqual([
    { name: 'Opcode', type: 'bits<4>' },
    { name: 'Unit', type: 'Unit' },
  ]);
  expect(result.classes('name:Unit')).toMatchObject([
    {
      name: 'Unit',
      place: { line: 1 },
      parents: [],
      parameters: [{ name: 'label', type: 'string' }],
    },
  ]);
});

test('a script chooses fields, and reports at one', async () => {
  const result = await evaluate(MACHINE);
  expect(result.defs('class:Op', { fields: ['Unit', 'Extra'] }).map((it) => it.fields)).toEqual([
    { Unit: { kind: 'def', name: 'ALU' } },
    { Unit: { kind: 'def', name: 'ALU' }, Extra: null },
  ]);
  expect(() => result.defs('class:Op', { fields: ['Uint'] })).toThrow('did you mean `Unit`?');
  const error = result.error('too high', result.record('Op10'), 'Opcode');
  expect(error).toMatchObject({
    severity: 'error',
    record: 'Op10',
    place: { line: 7, column: 15 },
  });
  expect(error.text).toBe(
    'main.td:7:15: error: too high [generator]\ndef Op10 : Op<10>;\n              ^~\n',
  );
  expect(result.warning('odd', 'ALU').place).toMatchObject({ line: 2, column: 5 });
});

test('templates among the files are checked, and one that is rendered leaves no trace', async () => {
  const rule = '{{ warning("odd", def("ALU")) }}kept';
  const result = await evaluate({ 'a.jinja': rule, 'm.td': MACHINE });
  const failed = result.render({ 'b.jinja': '{% include "a.jinja" %}', 'a.jinja': '{{ nope }}' });
  expect(failed).toMatchObject({
    ok: false,
    diagnostics: [{ code: 'template-name', place: { file: 'a.jinja', column: 4 } }],
  });
  expect(result.generate('a.jinja').text).toBe('kept');
  expect(result.check().map(({ message }) => message)).toEqual(['odd']);
  expect(() => result.generate('b.jinja')).toThrow('there is no template');
  expect((await evaluate('def A {')).render('x').ok).toBe(false);
});
