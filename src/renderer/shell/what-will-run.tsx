import type { ReactNode } from 'react';
import type { ObjectId } from '../../engine/model/repository';
import { showMadeUpRows } from '../data/made-up-rows';
import { closeThen } from '../parts/dialog';
import { Loaded } from '../parts/loaded';
import { StatusIcon } from '../parts/status';
import { useBench } from '../state/context';
import { keyOf } from '../state/tabs';
import { useLoad } from '../state/use-load';
import { inWindowWords } from '../state/window-words';

/** Puts each workflow among the objects through the checks that come before a run. */
export function WhatWillRun({ objects }: { objects: ObjectId[] }): ReactNode {
  const bench = useBench();
  const workflows = objects.filter(({ kind }) => kind === 'workflow');
  const loading = useLoad(() => bench.host.obstacles(workflows), []);
  if (workflows.length === 0) return null;
  return (
    <section aria-label="What will run">
      <h3>What will run here</h3>
      <Loaded from={loading}>
        {(obstacles) =>
          workflows.map((id, index) => {
            const obstacle = obstacles[index];
            const fault = obstacle?.code === 'untrusted' ? undefined : obstacle;
            return (
              <div key={keyOf(id)}>
                <p className="inline">
                  <StatusIcon status={fault ? 'failed' : 'succeeded'} />
                  {id.name}{' '}
                  {fault ? 'cannot run yet' : obstacle ? 'will run once you allow its commands and paths' : 'will run'}
                </p>
                {fault && (
                  <p className="muted">
                    {inWindowWords(fault.message)
                      .replace(/^.*? cannot run\.\s*/, '')
                      .replaceAll('\n  ', '\n')}
                  </p>
                )}
              </div>
            );
          })
        }
      </Loaded>
      <button
        type="button"
        className="link"
        onClick={({ currentTarget }) => closeThen(currentTarget, () => showMadeUpRows(bench))}
      >
        Make up the tables, files and parameters that a workflow lacks…
      </button>
    </section>
  );
}
