import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { ObjectId } from '../../engine/model/repository';
import { DataBrowser } from '../data/data-browser';
import { DataList } from '../data/data-list';
import { StandbyGrid } from '../grid/standby-grid';
import { History } from '../monitor/history';
import { Monitor } from '../monitor/monitor';
import { Navigator } from '../navigator/navigator';
import { Boundary } from '../parts/boundary';
import { IconButton } from '../parts/icon-button';
import { ProblemsPanel } from '../problems/problems-panel';
import { RejectSources } from '../rejects/reject-sources';
import { RejectsView } from '../rejects/rejects-view';
import { useBench, useBenchState } from '../state/context';
import { isTextField } from '../state/history';
import { showsObjects } from '../state/tabs';
import { type Command, commands, isOffered } from './commands';
import { DropZone } from './drop-zone';
import { Editors } from './editors';
import { keysOf, PALETTE_KEYS, typesText } from './keys';
import { keepsOwnHistory, setNativeMenu } from './menus';
import { showPalette } from './palette';
import { UnsavedNotice } from './unsaved-notice';
import './shell.css';
import { StatusBar } from './status-bar';
import { TitleBar } from './title-bar';

/** Wide enough for the longest name, up to a share of the window. */
const sideWidthFor = (objects: ObjectId[]): number =>
  Math.min(
    innerWidth * 0.24,
    objects.reduce((widest, { name }) => Math.max(widest, name.length * 7.5 + 84), 236),
  );

function useShortcuts(): void {
  const bench = useBench();
  useEffect(() => {
    const shortcuts: Omit<Command, 'title'>[] = [...Object.values(commands), { keys: PALETTE_KEYS, act: showPalette }];
    function onKeyDown(event: KeyboardEvent): void {
      const command = shortcuts.find(({ keys }) => keys === keysOf(event));
      if (!command || bench.getState().dialog) return;
      if (command.yieldsToText && keepsOwnHistory(event.target)) return;
      if (typesText(keysOf(event)) && isTextField(event.target)) return;
      if (!isOffered(command, bench.getState())) return;
      event.preventDefault();
      if (!event.repeat) command.act(bench);
    }
    setNativeMenu(bench);
    addEventListener('keydown', onKeyDown, true);
    return () => removeEventListener('keydown', onKeyDown, true);
  }, [bench]);
}

function Notice(): ReactNode {
  const bench = useBench();
  const notice = useBenchState((state) => state.notice);
  const connected = useBenchState((state) => state.connected);
  if (connected && !notice) return null;
  return (
    <div className="notice" role="alert">
      <p>{connected ? notice : 'The window has lost its connection to Portside, so edits are not being saved.'}</p>
      {connected ? (
        <IconButton icon={X} label="Dismiss" onClick={() => bench.setState({ notice: undefined })} />
      ) : (
        <button type="button" className="button" onClick={() => location.reload()}>
          Reconnect
        </button>
      )}
    </div>
  );
}

export function Window(): ReactNode {
  const tool = useBenchState((state) => state.tool);
  const isMonitor = tool === 'monitor';
  const isEditingRows = useBenchState(({ data }) => data.isEditing);
  const showsProblems = useBenchState((state) => state.showsProblems);
  const dialog = useBenchState((state) => state.dialog);
  const theme = useBenchState((state) => state.theme);
  const name = useBenchState(({ catalogue }) => catalogue.name);
  const bench = useBench();
  const [sideWidth] = useState(() => sideWidthFor(bench.getState().catalogue.objects));
  useShortcuts();
  useEffect(() => {
    document.documentElement.style.colorScheme = theme ?? '';
    document.title = `${name} – Portside`;
  }, [theme, name]);

  return (
    <div className="column">
      <TitleBar />
      <UnsavedNotice />
      <Group className="grow">
        <Panel id="side" defaultSize={sideWidth} minSize={160} maxSize="50%" groupResizeBehavior="preserve-pixel-size">
          <div className="stack">
            <div inert={!showsObjects(tool)}>
              <Navigator />
            </div>
            {tool === 'rejects' && <RejectSources />}
            {isMonitor && <History />}
            {tool === 'data' && <DataList />}
          </div>
        </Panel>
        <Separator aria-label="Width of the side bar" />
        <Panel id="main">
          <main className="column">
            <Group orientation="vertical">
              <Panel id="work" minSize={160}>
                <div className="stack">
                  <div inert={!showsObjects(tool)}>
                    <Editors />
                  </div>
                  {tool === 'rejects' && (
                    <Boundary>
                      <RejectsView />
                    </Boundary>
                  )}
                  {isMonitor && (
                    <Boundary>
                      <Monitor />
                    </Boundary>
                  )}
                  {(tool === 'data' || isEditingRows) && (
                    <div inert={tool !== 'data'}>
                      <Boundary>
                        <DataBrowser />
                      </Boundary>
                    </div>
                  )}
                </div>
              </Panel>
              {showsProblems && (
                <>
                  <Separator aria-label="Height of the problems" />
                  <Panel id="problems" defaultSize={190} minSize={80}>
                    <ProblemsPanel />
                  </Panel>
                </>
              )}
            </Group>
          </main>
        </Panel>
      </Group>
      <StatusBar />
      <Notice />
      <DropZone />
      <StandbyGrid />
      {dialog}
    </div>
  );
}
