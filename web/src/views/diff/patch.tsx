// Takes a pasted or opened patch, applies it if all of it fits, and reports on its hunks.
import { useState } from 'preact/hooks';
import type { PatchedFile, PatchRemark } from '#wasm';
import { Prose } from '../../components/code';
import { counted } from '../../components/controls';
import { Superseded } from '../../engine/project';
import { Details, useText } from '../state';
import type { ViewProps } from '../view';
import { BASELINE, pinnedNow } from './baseline';

/** A text box would stall the page on more. */
const LARGEST_FILE = 8 << 20;

interface Report {
  /** The files as the patch left them, if it was applied. */
  applied?: PatchedFile[];
  title: string;
  remarks: PatchRemark[];
}

const refusal = (reason: string, remarks: PatchRemark[] = []): Report => ({
  title: `${reason} Nothing was changed.`,
  remarks,
});

export function PatchPanel(props: ViewProps & { isOpen: boolean; onApplied: () => void }) {
  const { results, options, editFiles, isOpen, onApplied } = props;
  const [text, setText] = useText('diff.patch');
  const [report, setReport] = useState<Report>();

  const apply = async (): Promise<Report> => {
    if (!editFiles) return refusal('Mend the errors in the text first.');
    const { paths = [], isRepository = false } = props.tree?.() ?? {};
    const { files, remarks } = await results.query('tryPatch', text, paths, isRepository);
    if (files.length === 0) return refusal('The patch does not fit.', remarks);
    const pinned = options[BASELINE] ? undefined : { [BASELINE]: await pinnedNow(results) };
    const label = `Applied a patch to ${counted(files.length, 'file')}`;
    editFiles({
      label,
      files: new Map(files.map(({ path, text }) => [path, text])),
      options: pinned,
    });
    setText('');
    onApplied();
    return { applied: files, title: `${label}.`, remarks };
  };
  const fail = (error: unknown) => {
    const reason = error instanceof Error ? `${error.message}.` : '';
    setReport(refusal(error instanceof Superseded ? 'The text changed meanwhile.' : reason));
  };
  const open = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    if (file && file.size > LARGEST_FILE) setReport(refusal(`${file.name} is over 8 MB.`));
    else file?.text().then(setText, fail);
    input.value = '';
  };

  const remarks = report && (
    <ul>
      {report.remarks.map(({ line, isError, message }) => (
        <li class={isError ? undefined : 'muted'}>
          {isError && `Line ${line} of the patch: `}
          <Prose text={message} />
        </li>
      ))}
    </ul>
  );
  if (!isOpen) {
    // It may have been undone since, by the history or in the editor.
    const stands = report?.applied?.every(
      ({ path, text }) => results.program.files.get(path)?.text === text,
    );
    if (!report || !stands || report.remarks.length === 0 || !options[BASELINE]) return null;
    return (
      <Details part="report" class="diff-report">
        <summary>
          {report.title} <span class="muted">{counted(report.remarks.length, 'note')}</span>
        </summary>
        {remarks}
      </Details>
    );
  }
  return (
    <div class="diff-panel">
      <textarea
        aria-label="Unified diff"
        placeholder={
          'Paste what git diff prints, or a pull request with .diff after its address:\n--- a/ops.td\n+++ b/ops.td\n@@ -12,7 +12,8 @@'
        }
        value={text}
        rows={7}
        wrap="off"
        spellcheck={false}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <div class="diff-actions">
        <button
          type="button"
          class="button"
          disabled={text.trim() === ''}
          onClick={() => void apply().then(setReport, fail)}
        >
          Apply patch
        </button>
        <label class="button diff-file">
          Open a file…
          <input type="file" onChange={(event) => open(event.currentTarget)} />
        </label>
        {!options[BASELINE] && <span class="muted">The present text becomes the baseline.</span>}
      </div>
      {report && !report.applied && (
        <div class="diff-refusal" role="alert">
          <b>{report.title}</b>
          {remarks}
        </div>
      )}
    </div>
  );
}
