import { columnDatatype } from '../model/column-type';
import type { Column } from '../model/definition';
import { isInput, isOutput, type Port } from '../model/port';
import { byName, sameName } from '../model/repository';
import type { Transformation, TransformationOf } from '../model/transformation';
import { countOf, repeatsOf } from '../transformations/normalizer';
import { PLAIN_PORT } from '../validation/column-ports';
import { datatypeOf, sized } from './datatypes';
import { type Flow, isMapplet, refusal } from './diagram';
import { freeName } from './names';

const MOST_OCCURRENCES = 10_000;

export const madePort = (name: string, type: Port['type'], more: Partial<Port> = {}): Port => ({
  ...PLAIN_PORT,
  ...sized(type),
  name,
  direction: 'output',
  ...more,
});

const roleOf = (port: Port): string =>
  [port.direction, port.generated, port.group, port.field || port.name].join('\n').toUpperCase();

/** The wanted ports. One that is there already keeps its name and settings, and so its links. */
function reconcile(existing: Port[], wanted: Port[], others: Port[] = []): Port[] {
  const spare = new Map<string, Port[]>();
  for (const port of existing) spare.set(roleOf(port), [...(spare.get(roleOf(port)) ?? []), port]);
  const kept = wanted.map((port) => spare.get(roleOf(port))?.shift());
  const taken = [...others, ...kept.filter((port) => port !== undefined)];
  return wanted.map((port, index) => {
    const old = kept[index];
    if (old) return port.generated === 'none' ? { ...old, ...datatypeOf(port) } : old;
    const made = { ...port, name: freeName(port.name, taken) };
    taken.push(made);
    return made;
  });
}

/** Every group has a copy of each master port, named with the group's own ending: a number, unless it has another. */
function copies(masters: Port[], groups: string[], existing: Port[], direction: Port['direction']): Port[] {
  const endings = groups.map((group) => {
    const port = existing.find((each) => sameName(each.group, group) && each.name.startsWith(each.field));
    return port?.name.slice(port.field.length);
  });
  const wanted = groups.flatMap((group, index) => {
    for (let number = 1; !endings[index]; number++) if (!endings.includes(`${number}`)) endings[index] = `${number}`;
    return masters.map((port) =>
      madePort(port.name + endings[index], port.type, { ...datatypeOf(port), direction, group, field: port.name }),
    );
  });
  return reconcile(existing, wanted, masters);
}

export const unionGroups = (ports: Port[]): string[] => [...new Set(ports.filter(isInput).map(({ group }) => group))];

/** A Union's groups are held by its ports alone. It starts with two. */
export function unionPorts(ports: Port[], groups = unionGroups(ports)): Port[] {
  const outputs = ports.filter(isOutput);
  const named = groups.length ? groups : ['NEWGROUP', 'NEWGROUP1'];
  return [...outputs, ...copies(outputs, named, ports.filter(isInput), 'input')];
}

/** GK_ for the first field that repeats, and GCID_ for each. */
export function generatedPorts(fields: Column[]): Port[] {
  const repeating = fields.filter(({ occurs }) => occurs > 1);
  return [
    ...repeating.slice(0, 1).map(({ name }) => madePort(`GK_${name}`, 'bigint', { generated: 'key', field: name })),
    ...repeating.map(({ name }) => madePort(`GCID_${name}`, 'integer', { generated: 'column-id', field: name })),
  ];
}

function normalizerPorts({ fields, ports }: TransformationOf<'normalizer'>): Port[] {
  const outputs = fields
    .filter(({ type }) => type)
    .map((field) => madePort(field.name, 'string', { ...columnDatatype(field, ''), field: field.name }));
  const inputs = outputs.flatMap((port) => {
    const length = countOf(repeatsOf(fields, port.name));
    if (length > MOST_OCCURRENCES) throw refusal(`${port.name} may occur ${MOST_OCCURRENCES} times at most.`);
    const names = Array.from({ length }, (_, index) => `${port.name}_in${length > 1 ? index + 1 : ''}`);
    return names.map((name): Port => ({ ...port, name, direction: 'input' }));
  });
  const generated = generatedPorts(fields);
  const otherKeys = ports.filter(
    (port) =>
      port.generated === 'key' &&
      byName(fields, port.field) &&
      !generated.some((made) => roleOf(made) === roleOf(port)),
  );
  return reconcile(ports, [...inputs, ...outputs, ...generated, ...otherKeys]);
}

/** Puts in front the ports that a property asks for, or takes them away. */
function stock(ports: Port[], isWanted: boolean, made: Port[]): Port[] {
  const isLike = (a: Port, b: Port): boolean =>
    a.generated === b.generated && (a.generated !== 'none' || sameName(a.name, b.name));
  if (!isWanted) return ports.filter((port) => !made.some((each) => isLike(each, port)));
  return [...made.filter((each) => !ports.some((port) => isLike(each, port))), ...ports];
}

const SCRIPT_PORTS = [
  madePort('ScriptName', 'string', { direction: 'input', precision: 4096 }),
  madePort('ScriptResult', 'string'),
  madePort('ScriptError', 'string', { precision: 4096 }),
];

function portsInStep(transformation: Transformation): Port[] {
  const { ports } = transformation;
  switch (transformation.type) {
    case 'router': {
      const inputs = ports.filter(isInput);
      const groups = transformation.groups.map(({ name }) => name);
      return [...inputs, ...copies(inputs, groups, ports.filter(isOutput), 'output')];
    }
    case 'union':
      return unionPorts(ports);
    case 'normalizer':
      return transformation.cobol ? ports : normalizerPorts(transformation);
    case 'lookup':
      return stock(ports, transformation.dynamic, [
        madePort('NewLookupRow', 'integer', { generated: 'new-lookup-row' }),
      ]);
    case 'sql':
      return stock(ports, transformation.mode === 'script', SCRIPT_PORTS);
    default:
      return ports;
  }
}

/** Brings up to date the ports that follow from others, from groups, from fields or from a property. */
export const inStep = <T extends Transformation>(transformation: T): T => ({
  ...transformation,
  ports: portsInStep(transformation),
});

/** A port that the user edits through something else. */
export function isDerived(transformation: Transformation, port: Port): boolean {
  const { type } = transformation;
  if (type === 'router') return isOutput(port);
  if (type === 'union') return isInput(port);
  return type === 'normalizer' && !transformation.cobol;
}

/** A mapplet shows the ports of its Input and Output transformations. */
export function withDoors<F extends Flow>(flow: F): F {
  if (!isMapplet(flow)) return flow;
  const doors = (type: Transformation['type'], direction: Port['direction']): Port[] =>
    flow.transformations
      .filter((door) => door.type === type)
      .flatMap((door) => door.ports.map((port) => ({ ...port, direction, group: door.name, field: port.name })));
  const wanted = [...doors('mapplet-input', 'input'), ...doors('mapplet-output', 'output')];
  return { ...flow, ports: reconcile(flow.ports, wanted) };
}
