import { CircleAlert, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { counted } from '../../engine/model/counted';
import type { Problem } from '../../engine/model/problem';

/** The icon of the worst of some problems, and nothing for none. */
export function ProblemMark({ problems }: { problems: Problem[] }): ReactNode {
  if (problems.length === 0) return null;
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  const severity = errors ? 'error' : 'warning';
  const Icon = errors ? CircleAlert : TriangleAlert;
  return <Icon size={13} className={severity} role="img" aria-label={counted(errors || problems.length, severity)} />;
}
