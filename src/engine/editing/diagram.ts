import type { Source } from '../model/definition';
import { PortsideError } from '../model/error';
import type { Instance, Link, Mapping, Mapplet } from '../model/mapping';
import type { Port } from '../model/port';
import { byName, type Found, find, type ObjectId, type Repository, sameName } from '../model/repository';
import type { Transformation, TransformationType } from '../model/transformation';
import { columnPorts } from '../validation/column-ports';

export type Flow = Mapping | Mapplet;

/** Where a mapping finds the objects that it uses. */
export interface Library {
  repository: Repository;
  folder: string;
}

export type BoxType = TransformationType | 'source' | 'target' | 'mapplet' | 'missing';

/** One instance of a mapping, as its author sees it: a mapplet is a single box. */
export interface DiagramNode {
  /** Unique: a source that shares a target's name is `NAME (source)`. */
  name: string;
  type: BoxType;
  ports: Port[];
  transformation?: Transformation;
  instance?: Instance;
  /** The object that defines it, where that lies outside the mapping. */
  definition?: ObjectId;
}

export type Box = Pick<DiagramNode, 'name' | 'instance'>;

export interface Diagram {
  nodes: DiagramNode[];
  /** Spelled as the nodes spell them. A link to nothing is a problem, and is not drawn. */
  links: Link[];
}

export const isMapplet = (flow: Flow): flow is Mapplet => 'ports' in flow;

/** An edit that cannot be made, and why. */
export const refusal = (message: string): PortsideError => new PortsideError('refused', message);

/** The name that the mapping's links use. */
export const linkName = (node: Box): string => node.instance?.name ?? node.name;

export const transformationNode = (transformation: Transformation): DiagramNode => ({
  name: transformation.name,
  type: transformation.type,
  ports: transformation.ports,
  transformation,
});

export function definitionOf({ repository, folder }: Library, instance: Instance): Found<Instance['kind']> | undefined {
  const { name, kind, definition, database } = instance;
  return find(repository, { folder, kind, name: definition || name, database: database || undefined });
}

function instanceNode(instances: Instance[], library: Library, instance: Instance): DiagramNode {
  const { kind } = instance;
  const isTwin =
    kind === 'source' && instances.some((other) => other.kind === 'target' && sameName(other.name, instance.name));
  const name = isTwin ? `${instance.name} (source)` : instance.name;
  const found = definitionOf(library, instance);
  if (!found) return { name, instance, type: 'missing', ports: [] };
  const own = { name, instance, definition: found.id };
  if (kind === 'transformation') {
    return { ...transformationNode({ ...found.object, ...instance.overrides } as Transformation), ...own };
  }
  if (kind === 'mapplet') return { ...own, type: kind, ports: (found.object as Mapplet).ports };
  return { ...own, type: kind, ports: columnPorts(found.object as Source, kind === 'source' ? 'output' : 'input') };
}

export const instanceNodes = (instances: Instance[], library: Library): DiagramNode[] =>
  instances.map((instance) => instanceNode(instances, library, instance));

/** A repeated name is a problem, and only its first box is drawn. */
export function nodesOf(flow: Flow, library: Library, used = instanceNodes(flow.instances, library)): DiagramNode[] {
  const all = [...used, ...flow.transformations.map(transformationNode)];
  return all.filter((node) => byName(all, node.name) === node);
}

export function nodeNamed(flow: Flow, library: Library, name: string): DiagramNode {
  const node = byName(nodesOf(flow, library), name);
  if (!node) throw refusal(`${flow.name} has no instance ${name}.`);
  return node;
}

/** Whether a link of the mapping leaves a box. */
export const leaves = (link: Link, node: Box): boolean =>
  node.instance?.kind !== 'target' && sameName(link.from, linkName(node));

export const enters = (link: Link, node: Box): boolean =>
  node.instance?.kind !== 'source' && sameName(link.to, linkName(node));

export function drawnLinks(flow: Flow, nodes: DiagramNode[]): Link[] {
  const spellings = new Map(
    nodes.map(({ name, ports }) => [
      name.toUpperCase(),
      { name, ports: new Map(ports.map((port) => [port.name.toUpperCase(), port.name])) },
    ]),
  );
  return flow.links.flatMap((link) => {
    const from = spellings.get(`${link.from.toUpperCase()} (SOURCE)`) ?? spellings.get(link.from.toUpperCase());
    const to = spellings.get(link.to.toUpperCase());
    if (!from || !to) return [];
    const output = from.ports.get(link.output.toUpperCase()) ?? link.output;
    return [{ from: from.name, output, to: to.name, input: to.ports.get(link.input.toUpperCase()) ?? link.input }];
  });
}

export function diagram(flow: Flow, library: Library): Diagram {
  const nodes = nodesOf(flow, library);
  return { nodes, links: drawnLinks(flow, nodes) };
}

export const asFound = (flow: Flow, { folder }: Pick<Library, 'folder'>): Found<'mapping' | 'mapplet'> => ({
  id: { folder, kind: isMapplet(flow) ? 'mapplet' : 'mapping', name: flow.name },
  object: flow,
});
