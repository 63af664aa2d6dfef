// Finds the lessons: examples/tour/NN-name.md, in the order of their numbers.
import { lessonName, parseLesson, type Lesson } from './lesson';

const texts = import.meta.glob<string>('../../../examples/tour/*.md', {
  eager: true,
  query: '?raw',
  import: 'default',
});

export const lessons: Lesson[] = [];

/** What is wrong with each file that could not be read. It does not keep the others from working. */
export const faults: string[] = [];

const inOrder = Object.entries(texts).sort(([a], [b]) =>
  a.localeCompare(b, 'en', { numeric: true }),
);
for (const [path, text] of inOrder) {
  try {
    const name = lessonName(path);
    if (lessons.some((other) => other.name === name))
      throw new Error('another lesson has this name');
    lessons.push(parseLesson(name, text, lessons));
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    faults.push(`\`${path.replaceAll('../', '')}\`: ${error.message}`);
  }
}
