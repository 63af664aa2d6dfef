// The prose that explains a diagnostic's code, under a problem. The block itself is the example.
import { useEffect, useState } from 'preact/hooks';
import { Prose } from '../components/code';
import type { Connection } from '../engine/connection';

export function Explanation({ code, connection }: { code: string; connection: Connection }) {
  const [text, setText] = useState('');
  useEffect(() => {
    connection.call('explain', code).then(
      (found) => setText(found ?? 'This code has no explanation.'),
      () => setText('The explanation could not be loaded.'),
    );
  }, [code]);
  const [prose = ''] = text.split(/^```/m);
  return (
    <p class="explanation">
      <Prose text={prose} />
    </p>
  );
}
