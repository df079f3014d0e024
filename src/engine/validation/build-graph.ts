import type * as z from 'zod/mini';
import { sourceInstanceSchema, targetInstanceSchema } from '../model/definition';
import type { Graph, GraphNode, TransformationNode } from '../model/graph';
import type { Instance, Link, Mapplet, UserFunction } from '../model/mapping';
import type { Port } from '../model/port';
import type { Problem } from '../model/problem';
import type { Overrides } from '../model/property';
import { byName, type Found, find, type ObjectKind, type Repository } from '../model/repository';
import type { SessionInstance } from '../model/session';
import { type Transformation, transformationSchemas } from '../model/transformation';
import { applyOverrides } from './apply-overrides';
import { columnPorts } from './column-ports';

/** A mapping, or one use of a mapplet in it. */
interface Level {
  flow: Found<'mapping' | 'mapplet'>;
  mapplet?: GraphNode['mapplet'];
}

const inLevel = ({ mapplet }: Level, name: string): string => (mapplet ? `${mapplet.instance}.${name}` : name);

class GraphBuilder {
  readonly problems: Problem[] = [];
  readonly graph: Graph;
  private readonly nodes = new Map<string, GraphNode>();
  private readonly mapplets = new Map<string, Mapplet>();
  /** Instances whose definition is absent. That has been reported, so their links need not be. */
  private readonly absent = new Set<string>();
  private readonly portsByName = new Map<GraphNode, Map<string, Port>>();

  constructor(
    private readonly repository: Repository,
    flow: Found<'mapping' | 'mapplet'>,
    private readonly settings: SessionInstance[],
  ) {
    const { id, object } = flow;
    const loadOrder = 'loadOrder' in object ? object.loadOrder : [];
    this.graph = {
      folder: id.folder,
      name: object.name,
      nodes: [],
      links: [],
      loadOrder,
      variables: [],
      functions: [],
    };
    this.addLevel({ flow });
  }

  private report(code: string, instance: string, message: string): void {
    const { name, folder } = this.graph;
    this.problems.push({ severity: 'error', code, object: name, folder, instance, message: `${instance}: ${message}` });
  }

  private addLevel(level: Level): void {
    const { id, object } = level.flow;
    const owner = level.mapplet ? `${level.mapplet.name}.` : '';
    for (const variable of object.variables) {
      const name = owner + variable.name;
      if (!byName(this.graph.variables, name)) this.graph.variables.push({ ...variable, name });
    }
    for (const instance of object.instances) this.addInstance(level, instance);
    for (const transformation of object.transformations) {
      const identity = `${id.folder}/${object.name}/${transformation.name}`;
      this.addTransformation(level, transformation.name, transformation, {}, identity);
    }
    for (const link of object.links) this.addLink(level, link);
  }

  private definition<K extends ObjectKind>(level: Level, instance: Instance, kind: K): Found<K> | undefined {
    const { folder } = level.flow.id;
    const name = instance.definition || instance.name;
    const found = find(this.repository, { folder, kind, name, database: instance.database || undefined });
    if (!found) {
      this.absent.add(inLevel(level, instance.name).toUpperCase());
      const message = `the ${kind} ${name} is not in the folder ${folder}. Import the export that holds it.`;
      this.report('missing-object', inLevel(level, instance.name), message);
    }
    return found;
  }

  private addInstance(level: Level, instance: Instance): void {
    const name = inLevel(level, instance.name);
    const { mapplet } = level;
    const { kind, overrides } = instance;
    if (kind === 'source' || kind === 'target') {
      const definition = this.definition(level, instance, kind)?.object;
      if (!definition) return;
      const { dateFormat, thousandSeparator, decimalSeparator } = definition;
      const schema = kind === 'source' ? sourceInstanceSchema : targetInstanceSchema;
      const inherited = { table: definition.name, dateFormat, thousandSeparator, decimalSeparator };
      const properties = this.override(name, schema, schema.parse(inherited), overrides);
      const ports = columnPorts(definition, kind === 'source' ? 'output' : 'input');
      this.add({ kind, name, mapplet, definition, properties, ports } as GraphNode);
    } else if (kind === 'transformation') {
      const found = this.definition(level, instance, kind);
      if (found)
        this.addTransformation(
          level,
          instance.name,
          found.object,
          overrides,
          `${found.id.folder}/${found.object.name}`,
        );
    } else if (mapplet) {
      this.report('invalid-mapplet', name, 'a mapplet cannot hold another mapplet.');
    } else {
      const flow = this.definition(level, instance, kind);
      if (!flow) return;
      this.mapplets.set(name.toUpperCase(), flow.object);
      this.addLevel({ flow, mapplet: { instance: name, name: flow.object.name } });
    }
  }

  private addTransformation(
    level: Level,
    own: string,
    base: Transformation,
    overrides: Overrides,
    identity: string,
  ): void {
    const name = inLevel(level, own);
    const properties = this.override(name, transformationSchemas[base.type], base, overrides);
    const isDoor = base.type === 'mapplet-input' || base.type === 'mapplet-output';
    const ports = isDoor ? base.ports.map((port): Port => ({ ...port, direction: 'both' })) : base.ports;
    const node: TransformationNode = {
      kind: 'transformation',
      name,
      mapplet: level.mapplet,
      properties,
      ports,
      identity,
    };
    this.add(node);
  }

  private override<T extends object>(name: string, schema: z.ZodMiniObject, base: T, own: Overrides): T {
    const changes = { ...own, ...byName(this.settings, name)?.overrides };
    return applyOverrides(schema, base, changes, (message) => this.report('invalid-property', name, message));
  }

  private add(node: GraphNode): void {
    const key = node.name.toUpperCase();
    // PowerCenter tells instances apart by their type as well, so a source and a target may share a name.
    const twin = this.nodes.get(`${key}/${node.kind}`);
    if (twin) {
      this.report('duplicate-name', node.name, 'two instances have this name.');
      return;
    }
    this.nodes.set(`${key}/${node.kind}`, node);
    this.portsByName.set(node, new Map(node.ports.toReversed().map((port) => [port.name.toUpperCase(), port])));
    this.graph.nodes.push(node);
  }

  private end(level: Level, instance: string, port: string, edge: 'source' | 'target'): [string, string] | undefined {
    const name = inLevel(level, instance);
    const key = name.toUpperCase();
    const mapplet = this.mapplets.get(key);
    const door = mapplet && byName(mapplet.ports, port);
    const nodeKey = door ? `${key}.${door.group.toUpperCase()}` : key;
    const candidates = [`${nodeKey}/transformation`, `${nodeKey}/${edge}`].flatMap(
      (each) => this.nodes.get(each) ?? [],
    );
    for (const node of candidates) {
      const found = this.portsByName.get(node)?.get((door?.field || port).toUpperCase());
      if (found) return [node.name, found.name];
    }
    if (this.absent.has(key)) return undefined;
    const cause = candidates.length || mapplet ? `it has no port ${port}` : 'there is no such instance';
    this.report('invalid-link', name, `a link names ${instance}.${port}, but ${cause}.`);
    return undefined;
  }

  private addLink(level: Level, link: Link): void {
    const from = this.end(level, link.from, link.output, 'source');
    const to = this.end(level, link.to, link.input, 'target');
    if (from && to) this.graph.links.push({ from: from[0], output: from[1], to: to[0], input: to[1] });
  }
}

export const userFunctions = (repository: Repository, folder: string): UserFunction[] =>
  repository
    .list()
    .filter((id) => id.kind === 'function' && id.folder === folder)
    .flatMap((id) => repository.get({ ...id, kind: 'function' }) ?? []);

/** Puts a mapping together with all that it refers to, and with what a session says about its instances. */
export function buildGraph(
  repository: Repository,
  flow: Found<'mapping' | 'mapplet'>,
  settings: SessionInstance[] = [],
): { graph: Graph; problems: Problem[] } {
  const { graph, problems } = new GraphBuilder(repository, flow, settings);
  graph.functions = userFunctions(repository, graph.folder);
  return { graph, problems };
}
