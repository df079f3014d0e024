import type { Source } from '../model/definition';
import { type Instance, instanceSchema } from '../model/mapping';
import type { ObjectId } from '../model/repository';
import { type Transformation, transformationSchema } from '../model/transformation';
import { columnPorts } from '../validation/column-ports';
import { generatedPorts, withDoors } from './derived-ports';
import { type Flow, isMapplet, refusal } from './diagram';
import { freeName, instancesOf } from './names';

/** Refuses what only a mapping, or only a mapplet, can hold. */
export function checkFits(flow: Flow, what: Instance['kind'] | Transformation['type']): void {
  if (isMapplet(flow) && what === 'mapplet') throw refusal('A mapplet cannot hold another mapplet.');
  if (isMapplet(flow) && what === 'target') throw refusal('A mapplet cannot hold a target. Give it an Output.');
  if (!isMapplet(flow) && (what === 'mapplet-input' || what === 'mapplet-output'))
    throw refusal('Input and Output transformations belong in a mapplet.');
}

/** The transformation comes last, under a name that is free. */
export function addTransformation(flow: Flow, transformation: Transformation): Flow {
  checkFits(flow, transformation.type);
  const name = freeName(transformation.name, instancesOf(flow));
  return withDoors({ ...flow, transformations: [...flow.transformations, { ...transformation, name }] });
}

/** Uses an object, or the shortcut that `id` names. The instance comes last. */
export function addInstance(flow: Flow, id: ObjectId<Instance['kind']>): Flow {
  checkFits(flow, id.kind);
  // A link's text parts an instance from its port with a point.
  const name = freeName(id.name.replaceAll('.', '_'), instancesOf(flow));
  const definition = name === id.name ? '' : id.name;
  const instance = instanceSchema.parse({ name, kind: id.kind, definition, database: id.database });
  return { ...flow, instances: [...flow.instances, instance] };
}

function readerOf(name: string, source: Source): Transformation {
  const ports = columnPorts(source, 'both');
  if (source.databaseType !== 'VSAM')
    return transformationSchema.parse({ type: 'source-qualifier', name: `SQ_${name}`, ports });
  const all = [...ports, ...generatedPorts(source.columns)];
  return transformationSchema.parse({
    type: 'normalizer',
    name: `Norm_${name}`,
    cobol: true,
    fields: source.columns,
    ports: all,
  });
}

/** A source comes linked to its Source Qualifier, or a COBOL source to its Normalizer. */
export function addSource(flow: Flow, id: ObjectId<'source'>, source: Source): Flow {
  const withSource = addInstance(flow, id);
  const from = (withSource.instances.at(-1) as Instance).name;
  const withReader = addTransformation(withSource, readerOf(from, source));
  const to = (withReader.transformations.at(-1) as Transformation).name;
  const links = columnPorts(source, 'output').map(({ name }) => ({ from, output: name, to, input: name }));
  return { ...withReader, links: [...flow.links, ...links] };
}
