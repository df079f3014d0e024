import { type ReactNode, useMemo, useState } from 'react';
import { copyPorts } from '../../engine/editing/copy-ports';
import type { DiagramNode, Flow } from '../../engine/editing/diagram';
import { autoLink, linkFrom } from '../../engine/editing/links';
import { namesOf } from '../../engine/editing/names';
import { counted } from '../../engine/model/counted';
import { describeError } from '../../engine/model/error';
import { isInput, isOutput } from '../../engine/model/port';
import { byName } from '../../engine/model/repository';
import { FormDialog } from '../form/form-dialog';
import { Select, TextInput } from '../form/inputs';
import { FormRow } from '../form/property-form';
import { selectedBoxes } from './box-actions';
import type { Designer } from './use-designer';

const WAYS = { copy: 'Copy and link', name: 'By name', position: 'By position', port: 'From a port down' };
const MOST_SHOWN = 8;

interface Choices {
  to: string;
  way: string;
  group: string;
  port: string;
  prefix: string;
  suffix: string;
}

function LinkDialog({ designer, from, ports }: { designer: Designer; from: DiagramNode; ports: string[] }): ReactNode {
  const { flow, library, drawn, apply } = designer;
  const others = drawn.nodes.filter((node) => node !== from && node.type !== 'source' && node.type !== 'sequence');
  const second = selectedBoxes(designer).find((node) => others.includes(node));
  const [chosen, setChosen] = useState<Partial<Choices>>({});
  const to = byName(others, chosen.to ?? '') ?? second ?? others.at(-1);
  const outputs = from.ports.filter(isOutput);
  const groups = ports.length ? [] : [...new Set(outputs.map(({ group }) => group))];
  const inputs = namesOf(to?.ports.filter(isInput) ?? []);
  const { copy, ...linking } = WAYS;
  const ways = to?.instance ? linking : WAYS;
  const way = chosen.way && chosen.way in ways ? chosen.way : Object.keys(ways)[0];
  const port = inputs.find((name) => name === chosen.port) ?? inputs[0] ?? '';
  const { group = groups[0], prefix = '', suffix = '' } = chosen;

  function link(old: Flow): Flow {
    const names = ports.length ? ports : namesOf(outputs.filter((each) => each.group === group));
    const wiring = { from: from.name, outputs: names.length ? names : undefined, to: to?.name ?? '' };
    if (way === 'copy') return copyPorts(old, library, wiring);
    if (way === 'port') return linkFrom(old, library, wiring, port);
    return autoLink(old, library, wiring, { by: way as 'name' | 'position', prefix, suffix });
  }
  const { links = [], fault } = useMemo(() => {
    try {
      return to ? { links: link(flow).links.slice(flow.links.length) } : { fault: 'Add a box to link to.' };
    } catch (error) {
      return { fault: describeError(error).message };
    }
  }, [chosen]);
  const field = (key: keyof Choices, label: string, value: string, options?: string[] | Record<string, string>) => {
    const props = { label, value, onChange: (next: string) => setChosen({ ...chosen, [key]: next }) };
    return (
      <FormRow label={label}>{options ? <Select {...props} options={options} /> : <TextInput {...props} />}</FormRow>
    );
  };
  return (
    <FormDialog
      title={`Link ${ports.length ? `${ports.length > 1 ? counted(ports.length, 'port') : ports[0]} of ` : ''}${from.name}`}
      action="Link"
      fault={fault}
      onSubmit={() => apply(link)}
    >
      {field('to', 'To', to?.name ?? '', namesOf(others))}
      {groups.length > 1 && field('group', 'From the group', group, groups)}
      {field('way', 'How', way, ways)}
      {way === 'port' && field('port', 'First port', port, inputs)}
      {way === 'name' && field('prefix', "The inputs' prefix", prefix)}
      {way === 'name' && field('suffix', "The inputs' suffix", suffix)}
      <ul className="new-links" aria-label="New links">
        {links.slice(0, MOST_SHOWN).map(({ output, input }) => (
          <li key={input}>
            {output} → {input}
          </li>
        ))}
        {links.length > MOST_SHOWN && <li>and {links.length - MOST_SHOWN} more</li>}
      </ul>
    </FormDialog>
  );
}

/** Links the selected ports, or all those of the selected box, without a mouse. Of two boxes, the left one gives. */
export function showLink(designer: Designer): void {
  const { bench, control, arrangement, say } = designer;
  const left = ({ name }: DiagramNode): number => arrangement.positions[name].x;
  const [from] = selectedBoxes(designer).sort((a, b) => left(a) - left(b));
  if (from) bench.setState({ dialog: <LinkDialog {...{ designer, from }} ports={control.store.getState().ports} /> });
  else say({ text: 'Select the box, or the ports, that the links are to leave.' });
}
