import type { ReactNode } from 'react';
import { sessionSchema } from '../../../engine/model/session';
import { type FieldHints, PropertyForm } from '../../form/property-form';
import { Section } from '../../form/section';
import { namesInFolder } from '../../navigator/folders';
import { useBenchState } from '../../state/context';
import { effective, type SessionEditing, useConnectionNames } from './session-editing';

const GENERAL = [
  'mapping',
  'treatSourceRowsAs',
  'onLoss',
  'sourceConnection',
  'targetConnection',
  'parameterFile',
  'highPrecision',
];
const COMMIT = ['commitType', 'commitInterval', 'commitOnEndOfFile', 'rollbackOnErrors', 'recovery'];

const ON_LOSS = {
  reject: 'A value that would be cut or changed rejects its row, and so does an update that matches none.',
  powercenter: "It loads PowerCenter's value, and keeps the original for you to see.",
};

export function SessionProperties({ editing }: { editing: SessionEditing }): ReactNode {
  const { folder, session, use, change, resetOverride } = editing;
  const { objects } = useBenchState(({ catalogue }) => catalogue);
  const suggestions = useConnectionNames();
  const { onLoss, testLoad, commitType, recovery } = effective(editing);
  const hints: Record<string, FieldHints> = {
    mapping: { options: namesInFolder(objects, folder, 'mapping') },
    onLoss: {
      label: 'When data would be lost',
      options: { reject: 'Reject the row', powercenter: 'As PowerCenter does' },
      help: ON_LOSS[onLoss],
    },
    sourceConnection: { suggestions, placeholder: 'SOURCE' },
    targetConnection: { suggestions, placeholder: 'TARGET' },
    parameterFile: { placeholder: "The workflow's" },
    commitType: {
      help:
        commitType === 'target' && recovery !== 'resume'
          ? 'The session commits once, at its end: all or nothing.'
          : undefined,
    },
    keepAllRows: { label: 'Keep every changed row, and not only the first 10,000' },
    memoryMegabytes: { label: 'Cache memory in MB' },
  };
  const form = {
    schema: sessionSchema,
    value: session,
    hints,
    overrides: use?.overrides,
    onReset: resetOverride,
    onChange: change,
  };
  return (
    <>
      <PropertyForm {...form} only={GENERAL} omit={use ? ['mapping'] : []} />
      <Section title="Commit and recovery" startsOpen>
        <PropertyForm {...form} only={COMMIT} />
      </Section>
      <Section title="Performance and testing" startsOpen>
        <PropertyForm
          {...form}
          omit={[...GENERAL, ...COMMIT, 'config', 'description', 'pushdown', ...(testLoad ? [] : ['testRows'])]}
        />
      </Section>
    </>
  );
}
