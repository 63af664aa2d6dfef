// Shows core's explanation of a diagnostic code: paragraphs, and examples in fences.
import { useEffect, useState } from 'preact/hooks';
import { Code, Prose } from '../../components/code';
import { Dialog } from '../../components/dialog';
import type { DialogProps } from './props';

function blocks(markdown: string) {
  return markdown.split(/^```.*\n?/m).map((part, index) => {
    if (index % 2 === 1) {
      return (
        <pre class="example">
          <Code text={part.trimEnd()} />
        </pre>
      );
    }
    const paragraphs = part.split(/\n\n|\n(?=- )/).filter((text) => text.trim());
    return paragraphs.map((text) => (
      <p>
        <Prose text={text} />
      </p>
    ));
  });
}

export function ExplanationDialog(props: DialogProps & { code: string }) {
  const [text, setText] = useState('');
  useEffect(() => {
    props.playground.connection.call('explain', props.code).then(
      (found) => setText(found ?? 'This code has no explanation.'),
      () => setText('The explanation could not be loaded.'),
    );
  }, [props.code]);
  return (
    <Dialog title={props.code} onClose={props.onClose}>
      <div class="explanation">
        {blocks(text)}
        <p>
          <a class="link" href={`./reference/#error/${encodeURIComponent(props.code)}`}>
            Try it in the reference
          </a>
        </p>
      </div>
    </Dialog>
  );
}
