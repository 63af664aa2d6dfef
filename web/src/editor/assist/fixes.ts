// The menu of what can be done on the cursor's line.
import type { Fix, Problem } from '#wasm';
import { LANGUAGES } from '../../engine/languages';
import { countAt } from './marks';
import { repairIn } from './repair';
import type { Choice, Session } from './session';

export function showFixes(session: Session): void {
  const { view } = session;
  const { path, problems = [], actions } = session.shown();
  const line = view.state.doc.lineAt(session.cursor).number - 1;
  const isHere = ({ place, cause, fix }: Problem) =>
    [place, cause, fix?.place].some(
      (each) => each?.path === path && each.start.line <= line && line <= each.end.line,
    );
  const choices: Choice[] = [];
  const add = (kind: string, label: string, run: () => void) =>
    choices.push({ entry: { kind, label: label.replaceAll('`', ''), detail: '' }, run });

  const repair = repairIn(view);
  if (repair) add('fix', 'Remove line numbers', repair);
  const here = problems.filter(isHere);
  for (const language of new Set(here.flatMap((problem) => problem.language ?? []))) {
    add('fix', `Switch to ${LANGUAGES[language]}`, () => actions.setLanguage(language));
  }
  const fixes = here.flatMap(({ fix }) => fix ?? []);
  const offer = (fix: Fix) => add('fix', fix.title, () => actions.fix(fix));
  fixes.filter((fix) => fix.shared === 0).forEach(offer);
  for (const code of new Set(here.map((problem) => problem.code))) {
    add('help', `Explain ${code}`, () => actions.explain(code));
  }
  // One that changes other records too is never the first, which Enter takes.
  fixes.filter((fix) => fix.shared > 0).forEach(offer);
  const count = countAt(view.state, session.cursor);
  if (count) add('show', `Show ${count.text}`, count.follow);

  if (choices.length > 0) session.menu.value = { title: 'Quick fixes', choices };
  else session.say('There is nothing to fix on this line.');
}
