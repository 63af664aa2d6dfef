// Reads a lesson from its Markdown file. docs/guides/lessons.md describes the format.
import type { MarkedToken } from 'marked';
import type { Fence } from '../components/markdown/tokens';
import { isTemplate } from '../workspace/paths';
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
  /** On the first lesson of a track, what the track makes. */
  track: string | undefined;
  /** The entries of the reference that it explains. */
  teaches: string[];
  prose: MarkedToken[];
  task: MarkedToken[];
  start: Setup;
  checks: Block[];
  hints: MarkedToken[][];
  solution: Answer;
  /** What stands after the task; it may be empty. */
  afterwards: MarkedToken[];
  /** For the tests: other answers that must pass. */
  alsoRight: Answer[];
  /** For the tests: answers that must fail, each with a part of the message that it must get. */
  wrong: (Answer & { message: string })[];
}

const HEADINGS = [
  'Task',
  'Start',
  'Check',
  'Hint',
  'Solution',
  'Afterwards',
  'Also right',
  'Wrong',
];
const SETTING = /^(part|track|continues|opens|views|teaches|\w+\.[\w.-]+):(.*)$/;

export const lessonName = (path: string) => path.replace(/^(.*\/)?(\d+-)?|\.md$/g, '');

function readSettings(head: string) {
  const entries = head
    .split('\n')
    .filter((line) => line.trim() !== '')
    .map((line) => {
      const [, key, value] = SETTING.exec(line) ?? [];
      if (key === undefined || value === undefined) {
        throw new Error(`\`${line}\` is not a setting; one looks like \`part: Records\``);
      }
      return [key, value.trim()] as const;
    });
  const {
    part,
    track,
    continues,
    opens,
    views = '',
    teaches = '',
    ...options
  } = Object.fromEntries(entries);
  if (!part) throw new Error('it needs a `part:` between `---` lines at its top');
  const words = (text: string) => text.split(/\s+/).filter(Boolean);
  return { part, track, continues, opens, views: words(views), teaches: words(teaches), options };
}

/** The files after some blocks. Each gives a whole file or a diff of one: `usual`, unless it names another. */
function edited(before: Files, tokens: MarkedToken[], usual: string): Files {
  const files = new Map(before);
  for (const { language, file = usual, text } of fencesIn(tokens, 'tablegen', 'jinja', 'diff')) {
    const old = files.get(file);
    if (language !== 'diff') files.set(file, `${text}\n`);
    else if (old === undefined) throw new Error(`\`${file}\` is not a file of \`## Start\``);
    else files.set(file, applyDiff(old, text));
  }
  return files;
}

/** An example's program. A template, or one that includes a file of the start, is given those files. */
export function exampleOf({ title, start }: Lesson, fence: Fence): Setup {
  const setup = { ...setupOf([fence], title), views: start.views };
  if (fence.language === 'jinja') {
    const opens = 'example.jinja';
    const records = [...start.files].filter(([path]) => !isTemplate(path));
    return { ...setup, files: new Map([...records, [opens, `${fence.text}\n`]]), opens };
  }
  const buildsOn = [...start.files.keys()].some((path) => fence.text.includes(`include "${path}"`));
  if (!buildsOn) return setup;
  // A name that the example shares with the start stays the example's.
  return { ...setup, files: new Map([...setup.files, ...start.files, ...setup.files]) };
}

/** It may continue one of the `earlier` lessons. Throws an error that says what is wrong with the file. */
export function parseLesson(name: string, file: string, earlier: readonly Lesson[] = []): Lesson {
  const markdown = file.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const [front = '', head = ''] = /^\s*--- *\n(.*?)\n--- *\n/s.exec(markdown) ?? [];
  const { part, track, continues, opens, teaches, views, options } = readSettings(head);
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

  const continued = earlier.find((lesson) => lesson.name === continues);
  if (continues && !continued) throw new Error(`no lesson \`${continues}\` comes before it`);
  const given = continued?.solution.files ?? new Map<string, string>();
  const [first = `${name}.td`] = given.keys();
  const opened = continued && all('Start').length === 0 ? [] : one('Start');
  const files = edited(given, opened, opens ?? first);
  const start = { ...setupOf(fencesIn(opened, 'tablegen'), title.text), files, opens };
  const [root] = files.keys();
  if (root === undefined) throw new Error('`## Start` needs a `tablegen` block');
  if (opens && !files.has(opens)) throw new Error(`\`${opens}\` is not a file of \`## Start\``);
  if (views.includes('diff')) {
    options['diff.baseline'] ??= JSON.stringify({ files: Object.fromEntries(start.files) });
  }
  const checks = fencesIn(one('Check'), 'check').map(({ text }) => parseBlock(text));
  if (checks.length === 0) throw new Error('`## Check` needs a `check` block');

  const answer = (prose: MarkedToken[]): Answer => {
    const changed = edited(files, prose, opens ?? root);
    const added = [...changed.keys()].find((path) => !files.has(path));
    if (added) throw new Error(`\`${added}\` is not a file of \`## Start\``);
    return { prose, files: changed };
  };
  const wrong = all('Wrong').map((tokens) => {
    const quoted = tokens.find((token) => token.type === 'blockquote');
    if (!quoted) throw new Error('`## Wrong` needs a `>` quotation of the message that it gets');
    return { ...answer(tokens), message: quoted.text.replace(/\s+/g, ' ').trim() };
  });
  return {
    name,
    part,
    track,
    teaches,
    title: title.text,
    prose,
    task: one('Task'),
    start: { ...start, views, options },
    checks,
    hints: all('Hint'),
    solution: answer(one('Solution')),
    afterwards: all('Afterwards').flat(),
    alsoRight: all('Also right').map(answer),
    wrong,
  };
}
