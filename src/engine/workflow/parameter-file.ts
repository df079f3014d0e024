import { sameName } from '../model/repository';

export interface ParameterSection {
  /** Without its brackets; empty for the lines above the first heading. */
  heading: string;
  entries: ParameterEntry[];
}

export interface ParameterEntry {
  name: string;
  value: string | null;
  line: number;
}

/** The place in a run for which values are wanted. */
export interface ParameterScope {
  folder: string;
  workflow: string;
  worklets: string[];
  /** The session's own name, and then its instance's. Empty for a workflow or worklet. */
  sessionNames: string[];
  /** With none, every `[Service:...]` section applies. */
  service?: string;
}

const HEADING = /^\s*\[(.*)\]\s*$/;
/** A mapplet's names have a prefix. Any other line is a comment. */
const ENTRY = /^(\s*(?:[\p{L}\p{N}_]+\.)*\$[^=]*)=(.*)$/su;
const SERVICE = /^Service:(.*?)(\.ND:.*)?$/i;

export function parseParameterFile(text: string): ParameterSection[] {
  const sections: ParameterSection[] = [{ heading: '', entries: [] }];
  for (const [index, line] of text.split(/\r\n|\r|\n/).entries()) {
    const heading = HEADING.exec(line);
    const entry = ENTRY.exec(line);
    if (heading) sections.push({ heading: heading[1].trim(), entries: [] });
    else if (entry) {
      const value = /^(<null>)?$/i.test(entry[2]) ? null : entry[2];
      sections.at(-1)?.entries.push({ name: entry[1], value, line: index + 1 });
    }
  }
  return sections;
}

/** The headings that name a place, from the widest to the narrowest. */
export function headingsOf({ folder, workflow, worklets, sessionNames }: ParameterScope): string[] {
  const flows = [`${folder}.WF:${workflow}`];
  for (const worklet of worklets) flows.push(`${flows.at(-1)}.WT:${worklet}`);
  const prefixes = ['', `${folder}.`, `${folder}.${workflow}.`, `${flows[0]}.ST:`, `${flows.at(-1)}.ST:`];
  return [...new Set([...flows, ...prefixes.flatMap((prefix) => sessionNames.map((name) => prefix + name))])];
}

/** The greater, the narrower. Negative for a heading that does not apply. */
function narrowness(heading: string, scope: ParameterScope): number {
  if (sameName(heading, 'Global')) return 0;
  const [, service, node] = SERVICE.exec(heading) ?? [];
  if (service !== undefined) return scope.service && !sameName(service, scope.service) ? -1 : node ? 2 : 1;
  const index = headingsOf(scope).indexOf(heading.replace(/\.(WF|WT|ST):/gi, (keyword) => keyword.toUpperCase()));
  return index < 0 ? -1 : 3 + index;
}

const isRepeat = (section: ParameterSection, sections: ParameterSection[]): boolean =>
  sections.find((other) => other.heading === section.heading) !== section;

/** The entries that hold in a scope, by upper-case name. The narrowest section wins. */
export function entriesFor(sections: ParameterSection[], scope: ParameterScope): Map<string, ParameterEntry> {
  const entries = sections
    .map((section) => ({ section, rank: narrowness(section.heading, scope) }))
    .filter(({ section, rank }) => rank >= 0 && !isRepeat(section, sections))
    .sort((a, b) => a.rank - b.rank)
    .flatMap(({ section }) => section.entries);
  return new Map(entries.map((entry) => [entry.name.toUpperCase(), entry]));
}

function whyIgnored(
  section: ParameterSection,
  sections: ParameterSection[],
  scope: ParameterScope,
): string | undefined {
  const { heading } = section;
  if (!heading) return 'it has no heading above it. Add one, such as [Global]';
  if (narrowness(heading, scope) >= 0) {
    return isRepeat(section, sections) ? `only the first [${heading}] counts. Join the sections` : undefined;
  }
  const meant = headingsOf(scope).find((other) => sameName(other, heading));
  if (meant) return `names in headings are case-sensitive. Write [${meant}]`;
  // A file that several folders share has a section for each.
  const moved = heading.replace(/^.*?(?=\.WF:)/i, () => scope.folder);
  const isMoved = narrowness(moved, scope) >= 0 && !sections.some((other) => sameName(other.heading, moved));
  return isMoved ? `${scope.workflow} is in the folder ${scope.folder}. Write [${moved}]` : undefined;
}

/** The lines for a scope that do not do what they seem to, and of which PowerCenter says nothing. */
export function nearMisses(sections: ParameterSection[], scope: ParameterScope): string[] {
  return sections.flatMap((section) => {
    const cause = whyIgnored(section, sections, scope);
    if (!cause && narrowness(section.heading, scope) < 0) return [];
    return section.entries.flatMap(({ name, value, line }) => {
      const reason = cause ?? (name === name.trim() ? undefined : 'spaces count as part of a name. Remove them');
      if (reason) return `line ${line}: ${name.trim()} is ignored, because ${reason}.`;
      const isPadded = value?.trim() && value !== value.trim();
      return isPadded ? `line ${line}: the spaces around the value of ${name} are part of it.` : [];
    });
  });
}
