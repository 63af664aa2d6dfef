// The order of the lessons: one route through the language, and then routes to choose from.
import type { Lesson } from './lesson';
import { lessons } from './lessons';
import type { ProgressStore } from './progress';

export interface Part {
  title: string;
  /** What it makes, if it is a track. */
  track: string | undefined;
  lessons: Lesson[];
}

/** The address of the tracks in the list of lessons. */
export const TRACKS = 'tracks';

const parts: Part[] = [...new Set(lessons.map(({ part }) => part))].map((title) => {
  const own = lessons.filter(({ part }) => part === title);
  return { title, track: own[0]?.track, lessons: own };
});

export const tracks = parts.filter(({ track }) => track);
/** The parts before the first track, which are taken in order. */
export const language = parts.slice(0, tracks[0] && parts.indexOf(tracks[0]));
export const further = parts.filter((part) => !language.includes(part) && !part.track);

const routes = [
  language.flatMap((part) => part.lessons),
  ...[...tracks, ...further].map((part) => part.lessons),
];

/** The lessons that are taken in order with this one. */
export const routeOf = (lesson: Lesson): Lesson[] =>
  routes.find((route) => route.includes(lesson)) ?? [lesson];

/** The lesson last worked on or, if that is solved, the next of its route that is not. */
export function resumeAt(store: ProgressStore): Lesson | undefined {
  const times = lessons.map(({ name }) => store.of(name).savedAt);
  const last = lessons[times.indexOf(Math.max(...times))];
  if (!last) return undefined;
  const route = routeOf(last);
  return [...route.slice(route.indexOf(last)), ...route].find(({ name }) => !store.of(name).solved);
}
