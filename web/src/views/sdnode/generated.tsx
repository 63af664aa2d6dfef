// What -gen-sd-node-info writes, with the warnings that it gives.
import { Callout } from '../../components/controls';
import { TextViewer } from '../../editor/text-viewer';
import { useQuery } from '../queries';
import type { ViewProps } from '../view';
import { Findings } from './card';

export function Generated({ results, actions }: ViewProps) {
  const { value, error } = useQuery(results, 'nodeTables');
  if (error) return <Callout tone="error">{error}</Callout>;
  if (!value) return null;
  return (
    <>
      <Findings label="Messages of the generator" problems={value.problems} actions={actions} />
      {value.text !== undefined && <TextViewer text={value.text} fileName={value.fileName} />}
    </>
  );
}
