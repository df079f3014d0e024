import { sameName } from '../model/repository';
import { type Box, enters, type Flow, isMapplet, leaves, linkName, refusal } from './diagram';
import { checkName, instancesOf } from './names';
import {
  EXPRESSION_KEYS,
  instanceRewrite,
  pastedRewrite,
  rewriteExpressions,
  rewriteProperties,
  variableRewrite,
} from './rewrite';

const SQL_KEYS = [
  'query',
  'join',
  'filter',
  'preSql',
  'postSql',
  'updateOverride',
  'table',
  'owner',
  'connection',
  'ranks',
  'sortedPorts',
  'callText',
];

function rewriteFlow(flow: Flow, rewrite: (text: string) => string): Flow {
  return {
    ...flow,
    instances: flow.instances.map((each) => ({
      ...each,
      overrides: rewriteProperties(each.overrides, EXPRESSION_KEYS, rewrite),
    })),
    transformations: flow.transformations.map((each) => rewriteExpressions(each, rewrite)),
  };
}

/** Changes the lists that name an instance: qualifiers' sources and the load order. No name takes it out of them. */
export function relist(flow: Flow, { name, instance }: Box, next?: string): Flow {
  const old = instance?.name ?? name;
  const follow = (names: string[]): string[] => names.flatMap((each) => (sameName(each, old) ? (next ?? []) : each));
  if (instance?.kind === 'target' && !isMapplet(flow))
    return { ...flow, loadOrder: flow.loadOrder.map(follow).filter((group) => group.length) };
  if (instance?.kind !== 'source') return flow;
  const transformations = flow.transformations.map((each) =>
    each.type === 'source-qualifier' ? { ...each, sources: follow(each.sources) } : each,
  );
  return { ...flow, transformations };
}

/** Renames an instance in its links, in calls such as `:LKP.name`, and in the lists that name it. */
export function renameInstance(flow: Flow, box: Box, name: string): Flow {
  const old = linkName(box);
  const isIt = (each: { name: string; kind?: string }): boolean =>
    each.name === old && each.kind === box.instance?.kind;
  checkName(
    name,
    instancesOf(flow).filter((each) => !isIt(each)),
  );
  const renamed: Flow = {
    ...flow,
    instances: flow.instances.map((each) => {
      const definition = each.definition || each.name;
      return isIt(each) ? { ...each, name, definition: definition === name ? '' : definition } : each;
    }),
    transformations: flow.transformations.map((each) => (isIt(each) ? { ...each, name } : each)),
    links: flow.links.map((link) => ({
      ...link,
      from: leaves(link, box) ? name : link.from,
      to: enters(link, box) ? name : link.to,
    })),
    ...(isMapplet(flow) && {
      ports: flow.ports.map((port) => (sameName(port.group, old) ? { ...port, group: name } : port)),
    }),
  };
  return rewriteFlow(relist(renamed, box, name), instanceRewrite(old, name));
}

/** Renames a parameter or variable wherever it is used.  */
export function renameVariable(flow: Flow, old: string, wanted: string): Flow {
  const name = `$$${wanted.replace(/^\$+/, '')}`;
  checkName(name.slice(2), []);
  if (flow.variables.some((each) => each.name !== old && sameName(each.name, name)))
    throw refusal(`The name ${name} is taken. Choose another.`);
  const inSql = pastedRewrite(old, name);
  const { instances, transformations } = rewriteFlow(flow, variableRewrite(old, name));
  return {
    ...flow,
    variables: flow.variables.map((each) => (each.name === old ? { ...each, name } : each)),
    instances: instances.map((each) => ({ ...each, overrides: rewriteProperties(each.overrides, SQL_KEYS, inSql) })),
    transformations: transformations.map((each) => rewriteProperties(each, SQL_KEYS, inSql)),
  };
}
