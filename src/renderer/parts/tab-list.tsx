import { type KeyboardEvent, type ReactNode, useEffect, useRef } from 'react';
import { formatCount } from '../../engine/model/counted';
import { classes } from './classes';
import { moveIndex } from './move-index';

export interface TabItem {
  key: string;
  title: ReactNode;
  count?: number;
  hint?: string;
}

interface TabListProps {
  label: string;
  tabs: TabItem[];
  active?: string;
  className?: string;
  onSelect(key: string): void;
  /** Called for the Delete key and the middle button. */
  onClose?(key: string): void;
}

export function TabList({ label, tabs, active, className, onSelect, onClose }: TabListProps): ReactNode {
  const list = useRef<HTMLDivElement>(null);
  const index = tabs.findIndex(({ key }) => key === active);
  useEffect(() => {
    list.current?.children[index]?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [index]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Delete' && active) onClose?.(active);
    const next = moveIndex(event, index, tabs.length, 'across');
    if (next === undefined) return;
    onSelect(tabs[next].key);
    (event.currentTarget.children[next] as HTMLElement).focus();
  }

  return (
    <div ref={list} role="tablist" aria-label={label} className={classes('tabs', className)} onKeyDown={onKeyDown}>
      {tabs.map(({ key, title, count, hint }, at) => (
        <button
          key={key}
          type="button"
          role="tab"
          title={hint}
          aria-selected={key === active}
          tabIndex={at === Math.max(index, 0) ? 0 : -1}
          onClick={() => onSelect(key)}
          onAuxClick={({ button }) => button === 1 && onClose?.(key)}
        >
          {title}
          {count !== undefined && <span className="count">{formatCount(count)}</span>}
        </button>
      ))}
    </div>
  );
}
