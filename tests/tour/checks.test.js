// Each form of check passes what it should, and words what differs.
import { expect, test } from 'vitest';
import { check } from '../../web/src/tour/check/check';
import { parseBlock } from '../../web/src/tour/check/syntax';
import { lessons } from '../../web/src/tour/lessons';
import { evaluate } from './evaluate.js';

const PROGRAM = String.raw`
def or;
class Lamp<int watts> { int Watts = watts; }
class Tall : Lamp<60>;
def Hall : Tall;
def Lamplighter;
def Desk : Lamp<40> {
  bits<4> Mode = 5;
  bits<2> knob;
  bits<4> Word = { knob{0}, knob{1}, 1, ? };
  string Label = "a \"b\"\t\\n";
  code Body = [{x or y}];
  list<int> Levels = [1, 2, 2];
  list<string> Notes = ["a\", \"b", "]"];
  list<bits<2>> Codes = [1, 2];
  list<bit> Flags = [1];
  int Least = 0x8000000000000000;
  Lamp Spare = Lamp<25>;
  dag Wiring = (or $p, Hall:$q, $p);
}
dump "lit";
`;

async function verdict(lines, text = PROGRAM) {
  const files = new Map([['a.td', text]]);
  return check([parseBlock(lines)], files, (files) => evaluate({ files }));
}

test.each([
  'def Desk\nno def Attic\nclass Tall has Watts',
  'Hall is a Lamp\nDesk.Spare is a Lamp\nDesk.Spare.Watts = 25',
  'Desk.Watts = 0x28\nDesk.Watts = 1 or 40\nDesk.Watts is not 41',
  'Desk.Mode = 5\nDesk.Mode = 0b0101\nDesk.Mode = {0,1,0,1}\nDesk.Mode{0} = true',
  'Desk.Word{3...2} = knob{0...1}\nDesk.Word{3} = knob{0}\nDesk.Word{0} = ?',
  String.raw`Desk.Label = "a \"b\"\t\\n"`,
  'Desk.Body = "x or y"\nDesk.Body has type string',
  'Desk.Levels = [2,1,2] in any order\nDesk.Levels includes 2\nDesk.Levels excludes 3',
  String.raw`Desk.Notes = ["a\", \"b", "]"]`,
  'Desk.Codes = [1, { 1, 0 }]\nDesk.Least = -9223372036854775808',
  'Desk.Wiring = (or $p, _:$q, ?:$p)',
  'any names for $a $b\nDesk.Wiring = (or $a, Hall:$b, $a)',
  '3 defs of class Lamp\n0 defs of class Nothing',
  'dump "lit"\nno warnings\nno unknown-name',
  'print-records writes "int Watts = 25;"',
  'with def Bad : Lamp<"x">;\nerror type-mismatch',
])('passes: %s', async (lines) => expect(await verdict(lines)).toBeUndefined());

test.each([
  ['def desk', 'There is no def `desk`, but there is `Desk`.'],
  ['def Tall', '`Tall` is a class; it should be a def.'],
  ['class Desk has Watts', 'There is no class `Desk`.'],
  ['class Lamp has Mode', 'The class `Lamp` has no field `Mode`.'],
  ['no def Desk', 'There should be no def `Desk`.'],
  ['Desk is a Tall', '`Desk` does not inherit from `Tall`; it should.'],
  ['Desk.watts = 1', '`Desk` has no field `watts`, but there is `Watts`.'],
  ['Desk.Watts.Unit = 1', '`Desk.Watts` is `40`; it should be a def.'],
  ['Desk.Watts{0} = 1', '`Desk.Watts` has the type `int`, which has no bit 0.'],
  ['Desk.Watts = "40"', '`Desk.Watts` is `40`; it should be `"40"`.'],
  ['Desk.Mode = 6', '`Desk.Mode` is `5`; it should be `6`.'],
  ['Desk.Mode = 0b0110', '`Desk.Mode` is `0b0101`; it should be `0b0110`.'],
  ['Desk.Word = 0', '`Desk.Word` is `{ knob{0...1}, 1, ? }`; it should be `0`.'],
  ['Desk.Levels = [1, 1, 2] in any order', 'it should be `[1, 1, 2]`, in any order.'],
  ['Desk.Levels = [1, 2]', '`Desk.Levels` is `[1, 2, 2]`; it should be `[1, 2]`.'],
  ['Desk.Notes = ["a", "b", "]"]', 'it should be `["a", "b", "]"]`'],
  ['Desk.Notes includes "a"', 'it should include `"a"`'],
  ['Desk.Flags = 1', '`Desk.Flags` is `[1]`; it should be `1`.'],
  ['Desk.Mode = [1, 0, 1, 0]', 'it should be `[1, 0, 1, 0]`'],
  ['Desk.Least = -9223372036854775807', '`Desk.Least` is `-9223372036854775808`'],
  ['Desk.Levels excludes 1', 'it should not include `1`.'],
  ['Desk.Wiring = (or $a, Hall:$b, $a)', '`Desk.Wiring` is `(or $p, Hall:$q, $p)`'],
  ['any names for $a $b $c\nDesk.Wiring = (or $a, Hall:$b, $c)', 'it should be'],
  ['any names for $a\nDesk.Wiring = (or $a, Hall:$a, $a)', 'it should be'],
  ['2 defs of class Tall', 'There is 1 def of class `Tall` (`Hall`); there should be 2.'],
  ['dump "dark"', 'No `dump` says `dark`; one should.'],
  ['error duplicate', 'The program should give the error `duplicate`, but does not.'],
  ['with class C<int n>;\nno warnings', 'There is a warning: '],
  ['print-records writes "Attic"', 'does not hold `Attic`'],
])('fails: %s', async (lines, message) =>
  expect((await verdict(lines)).message).toContain(message),
);

/** The files with which a track ends. */
const finished = (name) => lessons.find((lesson) => lesson.name === name).solution.files;

test.each([
  ['pattern-types', 'ADD holds R0', '`ADD` should be a register class.'],
  ['pattern-types', '"nop" encodes as 0x0000', '`nop` cannot be encoded: '],
  ['pattern-types', '0xffff decodes as "nop"', '`0xffff` cannot be decoded: '],
  ['pattern-types', '"mov r1, r2" decodes back', 'but that is decoded as `addi r1, r2, 0`.'],
  ['pattern-types', '(load (add i32:$p, 4)) selects (ADD $p)', 'is selected as `(LOAD $p, 4)`'],
  ['pattern-types', '(xor (sub i32:$a, 1), i32:$b) selects (XOR $b)', '`(XOR (sub $a, 1), $b)`'],
  ['pattern-types', '(rotl i32:$a, 1) selects (ADD $a)', 'gets no answer: '],
  ['rewrites', 'AddNegated prints "x"', '`AddNegated` should be an op.'],
  ['rewrites', 'AddOp rewrites "x" to "y"', '`AddOp` should be a rewrite.'],
  ['rewrites', '"add" encodes as 0x00', '`add` gets no answer: '],
  ['rules', 'opcodes.h.jinja does not write "OP_ADD=0x02"', 'writes `OP_ADD=0x02`; it should not.'],
  [
    'rules',
    'opcodes.h.jinja writes "OP_ADD = 0x0"',
    'writes `OP_ADD = 0x02,` where it should write',
  ],
  ['rules', 'opcodes.h.jinja writes "zebra"', 'does not write `zebra`; it should.'],
])("a backend's answer fails after %s: %s", async (name, line, message) => {
  const failure = await check([parseBlock(line)], finished(name), (files) => evaluate({ files }));
  expect(failure.message).toContain(message);
});

test('a failure has the advice of its check, and the lines that were added', async () => {
  const lines = 'with def Attic : Tall;\ndef Attic\n  Not this.\nAttic.Watts = 1\n  One,\n  two.';
  expect(await verdict(lines)).toMatchObject({ advice: 'One, two.', added: 'def Attic : Tall;' });
});

test("the learner's own error is not blamed on added lines, nor taken for an expected one", async () => {
  const failure = await verdict('with def B : Lamp;\nerror unknown-class', '\ndef A : Lanp;');
  expect(failure).toMatchObject({ message: expect.stringContaining('line 2'), added: '' });
});
