import type { ReactNode } from 'react';
import { counted } from '../../engine/model/counted';
import {
  type Comparison,
  differs,
  kindOfDifference,
  type RowDifference,
  verdictOf,
} from '../../engine/model/mapping-test';
import { Value } from '../grid/value';
import { sentence } from '../parts/fields';
import { StatusIcon } from '../parts/status';

function Cell({ row: { expected, actual }, name }: { row: RowDifference; name: string }): ReactNode {
  if (!expected || !actual || expected[name] === actual[name]) {
    return (
      <td className="value">
        <Value text={(actual ?? expected)?.[name]} />
      </td>
    );
  }
  return (
    <td className="value guilty">
      <del title="Expected">
        <Value text={expected[name]} />
      </del>
      {' → '}
      <ins title="Actual">
        <Value text={actual[name]} />
      </ins>
    </td>
  );
}

/** One check of a test, with the rows that differ and their differing cells marked. */
export function ComparisonView(comparison: Comparison): ReactNode {
  const { title, columns, rows, differing } = comparison;
  return (
    <>
      <p className="says">
        <span className="inline">
          <StatusIcon status={differs(comparison) ? 'failed' : 'succeeded'} />
          <b>{title}</b> {verdictOf(comparison)}
        </span>
      </p>
      {rows.length > 0 && (
        <table className="table port-values" aria-label={`Differences in ${title}`}>
          <thead>
            <tr>
              {['Row', ...columns].map((name) => (
                <th key={name}>{name}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                <td className="error">{sentence(kindOfDifference(row))}</td>
                {columns.map((name) => (
                  <Cell key={name} {...{ row, name }} />
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {differing > rows.length && <p className="note">And {counted(differing - rows.length, 'more row')}.</p>}
    </>
  );
}
