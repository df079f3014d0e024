import { distance } from 'fastest-levenshtein';
import { PortsideError } from '../model/error';
import type { ObjectId, ObjectKind, Repository } from '../model/repository';
import { fold } from './object-file';
import { describeId, qualifiedName } from './object-id';

const MOST_SUGGESTIONS = 3;

function spellings({ folder, database, name }: ObjectId): string[] {
  const names = database ? [name, `${database}.${name}`] : [name];
  return names.flatMap((own) => [own, `${folder}/${own}`, `${folder}.${own}`]).map(fold);
}

/** Every object of those kinds that is called `NAME`, `FOLDER/NAME` or `FOLDER.NAME`. There is at least one. */
export function findAllByName<K extends ObjectKind>(
  repository: Repository,
  name: string,
  kinds?: readonly K[],
): ObjectId<K>[] {
  const candidates = repository.list().filter((id): id is ObjectId<K> => !kinds || kinds.includes(id.kind as K));
  const wanted = fold(name);
  const matches = candidates.filter((id) => spellings(id).includes(wanted));
  if (matches.length) return matches;
  const what = kinds ? new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(kinds) : 'object';
  throw new PortsideError(
    'unknown-object',
    `There is no ${what} named ${name}. ${suggest(candidates, wanted.replace(/^.*[\\/](?=.*\.YAML$)|\.YAML$/g, ''))}`,
  );
}

/** The one object of that name. Where several kinds have it, the kind that is listed first wins. */
export function findByName<K extends ObjectKind>(
  repository: Repository,
  name: string,
  kinds?: readonly K[],
): ObjectId<K> {
  const all = findAllByName(repository, name, kinds);
  const first = kinds?.find((kind) => all.some((id) => id.kind === kind));
  const matches = first ? all.filter((id) => id.kind === first) : all;
  if (matches.length === 1) return matches[0];
  throw new PortsideError(
    'ambiguous-name',
    `${name} could be ${matches.map(describeId).join(' or ')}. Name it in full, as in ${qualifiedName(matches[0])}.`,
  );
}

function suggest(candidates: ObjectId[], wanted: string): string {
  if (!candidates.length) return 'The workspace has none: import an export, or name another workspace with -w.';
  const ranked = candidates
    .map((id) => ({ id, gap: Math.min(...spellings(id).map((spelling) => distance(spelling, wanted))) }))
    .sort((a, b) => a.gap - b.gap);
  const near = ranked.filter(({ id, gap }) => gap <= Math.max(2, wanted.length / 4) || fold(id.name).includes(wanted));
  const names = [...new Set((near.length ? near : ranked).map(({ id }) => id.name))].slice(0, MOST_SUGGESTIONS);
  return near.length
    ? `Did you mean ${names.join(' or ')}?`
    : `The workspace has ${names.join(', ')}${ranked.length > MOST_SUGGESTIONS ? ' and more' : ''}.`;
}
