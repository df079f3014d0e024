import type { ReactNode } from 'react';
import { counted } from '../../engine/model/counted';
import { noteIds, type ReplayAnswers, type ReplayNote } from '../../engine/model/rejects';
import { CheckBox, Select } from '../form/inputs';
import { FormRow } from '../form/property-form';

const OPERATIONS = {
  '': 'Leave them out',
  insert: 'Insert them',
  update: 'Update with them',
  delete: 'Delete with them',
};

interface ReplayNotesProps {
  notes: ReplayNote[];
  answers: ReplayAnswers;
  /** Absent once it is too late to answer. */
  onAnswers?(answers: ReplayAnswers): void;
}

/** The rejects that are left out, and the questions that would let some in. */
export function ReplayNotes({ notes, answers, onAnswers }: ReplayNotesProps): ReactNode {
  const asks = (kind: ReplayNote['kind'], name: keyof ReplayAnswers): boolean =>
    name in answers || notes.some((note) => note.kind === kind);
  const accept = (kind: ReplayNote['kind'], name: 'acceptTruncated' | 'acceptAmbiguous', label: string): ReactNode =>
    asks(kind, name) && (
      <FormRow label={label}>
        <CheckBox
          label={label}
          value={Boolean(answers[name])}
          onChange={(value) => onAnswers?.({ ...answers, [name]: value })}
        />
      </FormRow>
    );
  return (
    <>
      {notes.length > 0 && (
        <ul className="replay-notes" aria-label="Left out">
          {notes.map((note) => (
            <li key={note.reason}>
              <b className={note.kind === 'settled' ? 'muted' : 'warning'}>{counted(note.count, 'reject')}</b>
              <span>
                {note.reason} <small>{noteIds(note)}</small>
              </span>
            </li>
          ))}
        </ul>
      )}
      {onAnswers && (
        <div className="replay-questions">
          {asks('flagged', 'flaggedAs') && (
            <FormRow label="Flagged rows">
              <Select
                label="Flagged rows"
                value={answers.flaggedAs ?? ''}
                options={OPERATIONS}
                onChange={(value) =>
                  onAnswers({ ...answers, flaggedAs: (value || undefined) as ReplayAnswers['flaggedAs'] })
                }
              />
            </FormRow>
          )}
          {accept('truncated', 'acceptTruncated', 'Take cut values as they are')}
          {accept('ambiguous', 'acceptAmbiguous', 'Take doubtful lines as they are shown')}
        </div>
      )}
    </>
  );
}
