// Draws one problem in full, for the editor's tooltips and for the list of problems.
import type { Fix, Language, Place, Problem, Remark } from '#wasm';
import { Prose } from '../components/code';
import { PlaceLink } from '../components/controls';
import { Icon } from '../components/icon';
import { LANGUAGES } from '../engine/languages';
import './problem.css';

/** A name that TableGen gave, which tells a reader nothing. */
const NUMBERED = /^anonymous_\d+$/;

export interface ProblemActions {
  reveal: (place: Place) => void;
  explain: (code: string) => void;
  fix: (fix: Fix) => void;
  setLanguage: (language: Language) => void;
}

export function ProblemDetails({
  problem,
  actions,
}: {
  problem: Problem;
  actions: ProblemActions;
}) {
  const { severity, message, code, place, record, notes, trace, help, fix, language } = problem;
  const isNamed = [problem, ...notes, ...trace].some((each) =>
    each.message.includes(`\`${record ?? ''}\``),
  );
  // In the user's own file, the includes that lead there only push the help out of sight.
  const isOwn = place !== undefined && problem.cause?.path === place.path;
  const steps = trace.filter((each) => !isOwn || !each.message.endsWith(' is included here'));
  const remark = (each: Remark) => (
    <p class="problem-remark">
      <Prose text={each.message} /> <PlaceLink place={each.place} reveal={actions.reveal} />
    </p>
  );
  return (
    <div class={`problem problem-${severity}`}>
      <span role="img" aria-label={severity}>
        <Icon name={severity} />
      </span>
      <div>
        <p class="problem-message">
          <Prose text={message} /> <PlaceLink place={place} reveal={actions.reveal} />{' '}
          <button
            type="button"
            class="problem-code"
            title="Explain this code"
            onClick={() => actions.explain(code)}
          >
            {code}
          </button>
        </p>
        {problem.records.length > 1 && (
          <details class="problem-remark">
            <summary>Records</summary>
            <code>{problem.records.join(', ')}</code>
          </details>
        )}
        {record && !isNamed && !NUMBERED.test(record) && (
          <p class="problem-remark">
            in <code>{record}</code>
          </p>
        )}
        {notes.map(remark)}
        {steps.map(remark)}
        {help && (
          <p class="problem-remark">
            <b>help:</b> <Prose text={help} />
          </p>
        )}
        {language && (
          <button
            type="button"
            class="button problem-fix"
            onClick={() => actions.setLanguage(language)}
          >
            <Icon name="check" />
            <span>Fix: Switch to {LANGUAGES[language]}</span>
          </button>
        )}
        {fix && (
          <button type="button" class="button problem-fix" onClick={() => actions.fix(fix)}>
            <Icon name={fix.shared > 0 ? 'warning' : 'check'} />
            <span>
              {fix.shared > 0 ? 'Change shared text' : 'Fix'}: <Prose text={fix.title} />
            </span>
          </button>
        )}
      </div>
    </div>
  );
}
