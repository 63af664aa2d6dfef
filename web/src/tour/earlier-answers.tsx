// Shows what a learner wrote for a task that a later release has replaced.
import { Code } from '../components/code';
import { CopyButton } from '../components/export-buttons';
import type { Draft } from './draft';

export function EarlierAnswers({ draft }: { draft: Draft }) {
  const files = draft.earlier.flatMap((version) => [...version]);
  if (files.length === 0) return null;
  return (
    <section class="earlier" aria-label="Your earlier text">
      <h2>Your earlier text</h2>
      <p>This lesson had another task when you wrote this.</p>
      {files.map(([path, text]) => (
        <>
          <p class="earlier-file">
            <code>{path}</code> <CopyButton text={text} />
          </p>
          <div class="code-block">
            <pre tabIndex={0}>
              <Code text={text} />
            </pre>
          </div>
        </>
      ))}
    </section>
  );
}
