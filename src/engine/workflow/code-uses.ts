import type { SessionJob } from '../session/job';

/** The kinds of work in a session, each of which has code of its own. */
export const codeUses = ({ plan }: SessionJob): string[] =>
  plan.graph.nodes.map((node) =>
    node.kind === 'transformation' ? node.properties.type : `${node.definition.format ? 'file' : 'table'} ${node.kind}`,
  );
