import { formatLocalTime } from '../model/local-time';
import { expand, type Parameters } from '../model/parameters';
import { changedRows, formatElapsed, type SessionRun, total } from '../model/run-summary';

/** What an email's text asks to have attached. */
export interface Enclosures {
  files: string[];
  log: boolean;
}

const TAGS = /(%a<[^>\r\n]*>|%[a-z]|\\[nt])/;

/** PowerCenter's post-session email variables. */
function sessionVariables(session: SessionRun, parameters: Parameters): Record<string, string | null> {
  const { sources, targets, startTime = 0, endTime = Date.now() } = session;
  return {
    '%b': formatLocalTime(startTime),
    '%c': formatLocalTime(endTime),
    '%d': parameters.$PMREPOSITORYSERVICENAME,
    '%e': session.error ? `${session.status}: ${session.error.message}` : session.status,
    '%i': formatElapsed(session),
    '%l': String(total(targets, changedRows)),
    '%m': session.mapping,
    '%n': parameters.$PMFOLDERNAME,
    '%r': String(total(targets, (target) => target.rejected)),
    '%s': session.name,
    '%t': [
      ...sources.map(({ name, read, rejected }) => `${name}: ${read} read, ${rejected} rejected`),
      ...targets.map((target) => `${target.name}: ${changedRows(target)} loaded, ${target.rejected} rejected`),
    ].join('\n'),
    '%u': parameters.$PMREPOSITORYUSERNAME,
    '%v': parameters.$PMINTEGRATIONSERVICENAME,
    '%w': parameters.$PMWORKFLOWNAME,
    '%y': parameters.$PMSESSIONRUNMODE,
    '%z': parameters.$PMWORKFLOWRUNINSTANCENAME,
  };
}

/** Tags count in the template only: a value that holds `%a<file>` attaches nothing. */
export function emailText(
  template: string,
  parameters: Parameters,
  session?: SessionRun,
): Enclosures & { text: string } {
  const tags: Record<string, string | null> = {
    '\\n': '\n',
    '\\t': '\t',
    ...(session && { ...sessionVariables(session, parameters), '%g': '' }),
  };
  const pieces = template.split(TAGS);
  const isFile = (piece: string, index: number): boolean => index % 2 === 1 && piece.startsWith('%a<');
  const spell = (piece: string, index: number): string => {
    if (index % 2 === 0) return expand(piece, parameters);
    return isFile(piece, index) ? '' : piece in tags ? (tags[piece] ?? '') : piece;
  };
  return {
    text: pieces.map(spell).join(''),
    files: pieces.filter(isFile).map((piece) => piece.slice(3, -1)),
    log: Boolean(session) && pieces.includes('%g'),
  };
}
