// Reads a lesson from its Markdown file. docs/guides/lessons.md describes the format.
import type { MarkedToken } from 'marked';
import { parseBlock, type Block } from './check/syntax';
import { applyDiff, type Files, type Setup } from './files';
import { fencesIn, sectionsOf, setupOf } from './sections';

export interface Answer {
  prose: MarkedToken[];
  files: Files;
}

export interface Lesson {
  /** The file's name without its number, which addresses and saved progress hold. */
  name: string;
  title: string;
  part: string;
  /** The entries of the reference that it explains. */
  teaches: string[];
  prose: MarkedToken[];
  task: MarkedToken[];
  start: Setup;
  checks: Block[];
  hints: MarkedToken[][];
  solution: Answer;
  /** For the tests: other answers that must pass. */
  alsoRight: Answer[];
  /** For the tests: answers that must fail, each with a part of the message that it must get. */
  wrong: (Answer & { message: string })[];
}

const HEADINGS = ['Task', 'Start', 'Check', 'Hint', 'Solution', 'Also right', 'Wrong'];

export const lessonName = (path: string) => path.replace(/^(.*\/)?(\d+-)?|\.md$/g, '');

function readSettings(head: string) {
  const entries = head
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => {
      const [, key, value] = /^(part|views|teaches|\w+\.[\w.-]+):(.*)$/.exec(line) ?? [];
      if (key === undefined || value === undefined) {
        throw new Error(`\`${line}\` is not a setting; one looks like \`part: Records\``);
      }
      return [key, value.trim()] as const;
    });
  const { part, views = '', teaches = '', ...options } = Object.fromEntries(entries);
  if (!part) throw new Error('it needs a `part:` between `---` lines at its top');
  const words = (text: string) => text.split(/\s+/).filter(Boolean);
  return { part, views: words(views), teaches: words(teaches), options };
}

/** Throws an error that says what is wrong with the file. */
export function parseLesson(name: string, file: string): Lesson {
  const markdown = file.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const [front = '', head = ''] = /^\s*--- *\n(.*?)\n--- *\n/s.exec(markdown) ?? [];
  const { part, teaches, views, options } = readSettings(head);
  const [opening, ...sections] = sectionsOf(markdown.slice(front.length));
  const [title, ...prose] = opening?.tokens ?? [];
  if (title?.type !== 'heading') throw new Error('it needs a `# Title` after its settings');
  const stray = sections.find(({ heading }) => !HEADINGS.includes(heading));
  if (stray)
    throw new Error(`\`## ${stray.heading}\` is none of ${HEADINGS.join(', ')}; use \`###\``);

  const all = (heading: string) =>
    sections.filter((each) => each.heading === heading).map((each) => each.tokens);
  const one = (heading: string) => {
    const [tokens, ...more] = all(heading);
    if (!tokens || more.length > 0) throw new Error(`it needs one \`## ${heading}\``);
    return tokens;
  };

  const start = setupOf(fencesIn(one('Start'), 'tablegen'), title.text, `${name}.td`);
  const [root] = start.files.keys();
  if (root === undefined) throw new Error('`## Start` needs a `tablegen` block');
  if (views.includes('diff')) {
    options['diff.baseline'] ??= JSON.stringify({ files: Object.fromEntries(start.files) });
  }
  const checks = fencesIn(one('Check'), 'check').map(({ text }) => parseBlock(text));
  if (checks.length === 0) throw new Error('`## Check` needs a `check` block');

  const answer = (prose: MarkedToken[]): Answer => {
    const files = new Map(start.files);
    for (const { language, file = root, text } of fencesIn(prose, 'tablegen', 'diff')) {
      const before = files.get(file);
      if (before === undefined) throw new Error(`\`${file}\` is not a file of \`## Start\``);
      files.set(file, language === 'diff' ? applyDiff(before, text) : `${text}\n`);
    }
    return { prose, files };
  };
  const wrong = all('Wrong').map((tokens) => {
    const quoted = tokens.find((token) => token.type === 'blockquote');
    if (!quoted) throw new Error('`## Wrong` needs a `>` quotation of the message that it gets');
    return { ...answer(tokens), message: quoted.text.replace(/\s+/g, ' ').trim() };
  });
  return {
    name,
    part,
    teaches,
    title: title.text,
    prose,
    task: one('Task'),
    start: { ...start, views, options },
    checks,
    hints: all('Hint'),
    solution: answer(one('Solution')),
    alsoRight: all('Also right').map(answer),
    wrong,
  };
}
