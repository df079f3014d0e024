import type { Overrides } from '../../../engine/model/property';
import { byName } from '../../../engine/model/repository';
import { type Session, type SessionInstance, sessionInstanceSchema } from '../../../engine/model/session';
import type { TaskInstance } from '../../../engine/model/workflow';
import { useBenchState } from '../../state/context';

/** What a session and one use of it in a workflow can both set. */
export type SessionSettings = Pick<Session, 'configOverrides' | 'instances'>;

export interface SessionEditing {
  folder: string;
  session: Session;
  /** As a preview names it: `WORKFLOW/SESSION`, or the session's name alone. */
  address: string;
  /** Set where the edits go to one use of a reusable session, and leave the session itself alone. */
  use?: TaskInstance;
  /** The variables of the workflow around it. */
  outerVariables: string[];
  /** Sets properties of the session, or overrides of the use. */
  change(change: Partial<Session>): void;
  resetOverride?(key: string): void;
  editSettings(recipe: (settings: SessionSettings) => unknown): void;
}

/** The session as it runs. */
export const effective = ({ session, use }: SessionEditing): Session => ({
  ...session,
  ...(use?.overrides as Overrides),
});

export const instanceSettings = ({ session, use }: SessionEditing, name: string): SessionInstance =>
  byName(use?.instances ?? [], name) ?? byName(session.instances, name) ?? sessionInstanceSchema.parse({ name });

export function changeInstance(editing: SessionEditing, name: string, change: Partial<SessionInstance>): void {
  const next = { ...instanceSettings(editing, name), ...change };
  editing.editSettings(({ instances }) => {
    const old = byName(instances, name);
    instances[old ? instances.indexOf(old) : instances.length] = next;
  });
}

export function useConnectionNames(): string[] {
  return useBenchState(({ catalogue }) => catalogue).settings.connections.map(({ name }) => name);
}
