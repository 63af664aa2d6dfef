// A teacher's file is read however it was saved, and each slip in it is named.
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lessonName, parseLesson } from './lesson';

const manual = readFileSync(new URL('../../../docs/guides/lessons.md', import.meta.url), 'utf8');
const [, LESSON] = /^````markdown\n(.*?)^````/ms.exec(manual);

test("the manual's lesson is read, also as Windows saves it", () => {
  const lesson = parseLesson('lamps', LESSON);
  expect(lesson.solution.files.get('lamps.td')).toContain('def Desk : Lamp { let Watts = 60; }\n');
  expect(parseLesson('lamps', `\uFEFF${LESSON.replaceAll('\n', '\r\n')}`)).toEqual(lesson);
});

test('spaces at the ends of lines do not keep a diff from fitting', () => {
  const lesson = parseLesson('lamps', LESSON.replace('-def Desk : Lamp;', '$&  '));
  expect(lesson.solution.files).toEqual(parseLesson('lamps', LESSON).solution.files);
});

test('a lesson that continues another starts from its solution', () => {
  const first = parseLesson('lamps', LESSON);
  const next = LESSON.replace('part: Records', '$&\ncontinues: lamps\nopens: more.td');
  expect([...parseLesson('more', next, [first]).start.files]).toEqual([
    ['lamps.td', first.solution.files.get('lamps.td')],
    ['more.td', first.start.files.get('lamps.td')],
  ]);
});

test('a name does not depend on the number', () => {
  expect(['tour/07-a-b.md', 'tour/120-a-b.md', 'a-b.md'].map(lessonName)).toEqual(
    Array(3).fill('a-b'),
  );
});

test.each([
  ['part: Records\n', 'teaches: let\n', 'needs a `part:`'],
  ['part:', 'prat:', '`prat: Records` is not a setting'],
  ['part: Records', '$&\ncontinues: bulbs', 'no lesson `bulbs` comes before it'],
  ['# Brighter', 'Brighter', 'needs a `# Title`'],
  ['## Task', '## Tasks', '`## Tasks` is none of'],
  ['## Solution', '## Hint', 'needs one `## Solution`'],
  ['Desk.Watts = 60', 'Desk.Watts == 60', '`Desk.Watts == 60` is not a check'],
  ['Desk.Watts = 60', 'Desk.Watts = [60', 'do not pair up'],
  [
    '-def Desk : Lamp;',
    '-def Desk: Lamp;',
    'from `def Desk: Lamp;` of a diff are not in the program',
  ],
  ['```diff', '```diff file=other.td', '`other.td` is not a file'],
  ['> `Hall', '`Hall', 'needs a `>` quotation'],
])('%j changed to %j is refused', (from, to, message) => {
  expect(() => parseLesson('lamps', LESSON.replace(from, to))).toThrow(message);
});
