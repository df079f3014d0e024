import { type ReactNode, useDeferredValue, useMemo, useState } from 'react';
import { carryDatatype } from '../../../engine/editing/carry-downstream';
import { type DiagramNode, linkName } from '../../../engine/editing/diagram';
import { hasFixedPorts } from '../../../engine/editing/edit-ports';
import { counted } from '../../../engine/model/counted';
import { byName } from '../../../engine/model/repository';
import { FormRow } from '../../form/property-form';
import { ObjectLink } from '../../parts/object-link';
import { Scroller } from '../../parts/scroller';
import { TabList } from '../../parts/tab-list';
import { ProblemLines } from '../../problems/problem-lines';
import type { Spot } from '../../state/store';
import { problemsOf } from '../arrange';
import { typeLabel } from '../box-types';
import { datatypeText } from '../datatype-text';
import { ComparisonsPage } from './comparisons-page';
import { ExpressionField } from './expression-field';
import { FieldsPage } from './fields-page';
import { GroupsPage } from './groups-page';
import './panel.css';
import { isBeyondEditors } from './port-details';
import { PortGrid } from './port-grid';
import { PortTable } from './port-table';
import { PropertiesPage } from './properties-page';
import { useBox } from './use-box';

const CONDITIONS = {
  filter: ['condition', 'Filter Condition', 'A row passes where it is true. NULL counts as false.'],
  'update-strategy': [
    'strategy',
    'Update Strategy Expression',
    'It gives DD_INSERT, DD_UPDATE, DD_DELETE or DD_REJECT.',
  ],
  'transaction-control': ['condition', 'Transaction Control Condition', 'It gives one of the TC_ constants.'],
};

/** The page that is particular to a type. It is what people open such a box to see. */
function ownPage(node: DiagramNode, set: (properties: object) => void): [string, ReactNode] | undefined {
  const { transformation } = node;
  switch (transformation?.type) {
    case 'filter':
    case 'update-strategy':
    case 'transaction-control': {
      const [key, label, help] = CONDITIONS[transformation.type];
      const value = 'strategy' in transformation ? transformation.strategy : transformation.condition;
      return [
        key === 'strategy' ? 'Strategy' : 'Condition',
        <FormRow key={key} long {...{ label, help }}>
          <ExpressionField {...{ node, label, value }} onChange={(text) => set({ [key]: text })} />
        </FormRow>,
      ];
    }
    case 'lookup':
    case 'joiner':
      return ['Condition', <ComparisonsPage key="own" {...{ node, transformation }} />];
    case 'router':
    case 'union':
      return ['Groups', <GroupsPage key="own" {...{ node, transformation }} />];
    case 'normalizer':
      return transformation.cobol || node.instance
        ? undefined
        : ['Fields', <FieldsPage key="own" {...{ node, transformation }} />];
    default:
      return undefined;
  }
}

interface InstancePanelProps {
  node: DiagramNode;
  spot?: Spot;
  onPort(port: string): void;
  tools?: ReactNode;
}

export function InstancePanel({ node, spot, onPort, tools }: InstancePanelProps): ReactNode {
  const { flow, check, set, apply } = useBox(node);
  const { name, transformation, instance, ports } = node;
  const problems = problemsOf(check.problems, linkName(node));
  const [ownTitle, page] = ownPage(node, set) ?? [];
  const firstTab = node.type === 'sequence' ? 'Properties' : (ownTitle ?? 'Ports');
  // Selecting a port returns to the list of ports.
  const [chosen, setChosen] = useState<{ tab: string; spot?: Spot }>();
  const tab = chosen && chosen.spot === spot ? chosen.tab : spot?.port ? 'Ports' : firstTab;
  const hasGrid = transformation && !instance && !hasFixedPorts(transformation) && ownTitle !== 'Fields';
  const general = problems
    .filter(({ port }) => !ports.some((each) => each.name === port))
    .filter((problem) => tab !== ownTitle || isBeyondEditors(problem));
  const port = spot?.port ? byName(ports, spot.port) : undefined;
  // Following a port through a large mapping can wait until a key has been drawn.
  const settled = useDeferredValue(flow);
  const carried = useMemo(() => port && carryDatatype(settled, linkName(node), port), [settled, port?.name]);
  const carry = port && tab === 'Ports' && carried;
  return (
    <>
      <p className="panel-subtitle instance-subtitle">
        {typeLabel(node)} {node.definition && <ObjectLink id={node.definition} />} {tools}
      </p>
      <TabList
        label={`Pages of ${name}`}
        tabs={['Ports', ownTitle, 'Properties'].flatMap((key) =>
          key ? { key, title: key, count: key === 'Ports' ? ports.length : undefined } : [],
        )}
        active={tab}
        onSelect={(key) => setChosen({ tab: key, spot })}
      />
      {tab === 'Ports' && hasGrid ? (
        <>
          <ProblemLines problems={general.slice(0, 2)} />
          <PortGrid {...{ node, transformation, problems, onPort }} selected={spot?.port} />
        </>
      ) : (
        <Scroller label={`${name} ${tab.toLowerCase()}`} className="panel-page">
          <ProblemLines problems={general} />
          {tab === 'Ports' && <PortTable {...{ ports, problems, onPort }} selected={spot?.port} />}
          {tab === 'Properties' && <PropertiesPage node={node} />}
          {tab === ownTitle && page}
        </Scroller>
      )}
      {carry && carry.count > 0 && (
        <button
          type="button"
          className="link carry"
          onClick={() => apply((now) => carryDatatype(now, linkName(node), port).apply(now))}
        >
          Carry {datatypeText(port)} to {counted(carry.count, 'port')} downstream
        </button>
      )}
    </>
  );
}
