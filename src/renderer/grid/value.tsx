import type { ReactNode } from 'react';
import type { CellText } from './column';
import './grid.css';

const SHOWN: Record<string, string> = { ' ': '·', '\t': '→', '\n': '↵', '\r': '␍' };

/** Blanks at either end, and what would break the line. Splitting at it leaves those at the odd places. */
const UNSEEN = /(^ +|(?<! ) +$|[\t\r\n]+)/;

/** More than a cell can show. A copy has all of it. */
const LONGEST = 2000;

/** Whether `Value` would show it just as it is. */
export const isPlain = (text: CellText): boolean =>
  text === undefined || (text !== null && text !== '' && text.length <= LONGEST && !UNSEEN.test(text));

/** A value in which NULL, the empty string and blanks can be told apart. */
export function Value({ text }: { text: CellText }): ReactNode {
  if (text === undefined) return null;
  if (text === null) return <span className="absent null">NULL</span>;
  if (text === '') return <span className="absent">empty</span>;
  return (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text).split(UNSEEN).map((part, index) =>
    index % 2 === 0 ? (
      part
    ) : (
      <span key={index} className="blanks">
        {part.replace(/./gs, (character) => SHOWN[character])}
      </span>
    ),
  );
}

/** A value, with what it was before it. */
export const Change = ({ old, text }: { old: CellText; text: CellText }): ReactNode => (
  <>
    <del>
      <Value text={old} />
    </del>
    {' → '}
    <ins>
      <Value text={text} />
    </ins>
  </>
);

/** The characters that a value takes, with the one before it if there is one. */
export const changeLength = (old: CellText, text: CellText): number =>
  (text || 'empty').length + (old === undefined ? 0 : (old || 'empty').length + ' → '.length);
