import { byName, sameName } from '../model/repository';
import type { Session } from '../model/session';
import type { TaskInstance, Worklet } from '../model/workflow';
import { pastedRewrite, rewriteProperties } from './rewrite';

/** The names by which sessions reach a mapping. */
export interface Runners {
  /** The mapping's name, and those of the shortcuts to it. */
  mappings: string[];
  /** The reusable sessions that run it. */
  sessions: string[];
}

interface Rename extends Runners {
  from: string;
  to: string;
}

const isAmong = (names: string[], name: string): boolean => names.some((each) => sameName(each, name));

/** The new name of the renamed instance, or of one inside it. Undefined for any other. */
export function followedName(name: string, from: string, to: string): string | undefined {
  const rest = name.slice(from.length);
  return sameName(name.slice(0, from.length), from) && /^(\.|$)/.test(rest) ? to + rest : undefined;
}

/** Those of a session, or of a workflow's sessions and their uses, that run the mapping. */
function runnersIn(user: Session | Worklet, runners: Runners): (Session | TaskInstance)[] {
  const { mappings, sessions } = runners;
  if ('mapping' in user) return isAmong(mappings, user.mapping) ? [user] : [];
  const uses = user.instances.filter(({ kind, name, definition }) => {
    const own = byName(user.sessions, definition || name);
    return kind === 'session' && (own ? isAmong(mappings, own.mapping) : isAmong(sessions, definition || name));
  });
  return [...[...user.sessions, ...user.worklets].flatMap((inner) => runnersIn(inner, runners)), ...uses];
}

/** Keeps what sessions say of an instance with it, in place. Inside a mapplet its name is `MAPPLET.INSTANCE`. */
export function followInstance(user: Session | Worklet, rename: Rename): void {
  for (const each of runnersIn(user, rename).flatMap(({ instances }) => instances))
    each.name = followedName(each.name, rename.from, rename.to) ?? each.name;
}

/** Renames a mapping's parameter or variable in its sessions' overrides, files and assignments, in place. */
export function followMappingVariable(user: Session | Worklet, rename: Rename): void {
  const rewrite = pastedRewrite(rename.from, rename.to);
  const follow = (holder: object, keys = Object.keys(holder)): object =>
    Object.assign(holder, rewriteProperties(holder, keys, rewrite));
  for (const runner of runnersIn(user, rename)) {
    for (const instance of runner.instances) {
      follow(instance.overrides);
      follow(instance);
    }
    // The other side of an assignment is the workflow's.
    const after =
      'mapping' in runner ? [...runner.successAssignments, ...runner.failureAssignments] : runner.postAssignments;
    for (const assignment of runner.preAssignments) follow(assignment, ['variable']);
    for (const assignment of after) follow(assignment, ['value']);
  }
}
