import { RowError } from '../expression/row-error';
import { PortsideError } from '../model/error';
import type { TransformationOf } from '../model/transformation';
import { sourcesOf } from '../validation/check-streams';
import { isOfType, type Step } from '../validation/step';
import { GroupCompiler } from './compile/group-compiler';
import { type Context, MAPPING, WRITER } from './context';
import { openLanes } from './lanes/lanes';
import { stepsInUse } from './load-groups';
import { NodeSql } from './node-sql';
import { readAhead } from './read/read-ahead';
import { createMissingTables } from './tables';

function runSql(context: Context, steps: Step[], when: 'preSql' | 'postSql'): void {
  for (const step of steps) {
    const { node } = step;
    if (node.kind !== 'target' && !isOfType(node, 'source-qualifier')) continue;
    const text = node.properties[when];
    const binding = context.bindings.of(
      node.kind === 'target' ? node : sourcesOf(step, context.analysis.steps)[0].node,
    );
    if (text.trim() && binding?.access === 'table')
      new NodeSql(context, node, binding.connection).runAll(when === 'preSql' ? 'Pre SQL' : 'Post SQL', text);
  }
}

/** Runs the stored procedures that are called once, at the given points. */
export function runProcedures(context: Context, ...points: TransformationOf<'stored-procedure'>['when'][]): void {
  for (const point of points) {
    const due = context.bindings.steps.flatMap((step) =>
      isOfType(step.node, 'stored-procedure') && step.node.properties.when === point
        ? [{ step, order: step.node.properties.order }]
        : [],
    );
    for (const { step } of due.sort((a, b) => a.order - b.order)) {
      context.record.log(MAPPING, 'TM_6686', `Calling the stored procedure ${step.node.name}.`);
      const result = new GroupCompiler(context, [step]).operatorOf(step).once?.();
      if (!(result instanceof RowError)) continue;
      const message = `${step.node.name}: ${result.message}`;
      if (context.config.onProcedureError === 'stop') throw new PortsideError('procedure', message);
      context.record.log(MAPPING, 'TM_6686', message, 'ERROR');
    }
  }
}

/** Runs the targets of one load order group, with all that feeds them. */
export function runGroup(context: Context, targets: Step[]): void {
  const { transaction, record, session, analysis } = context;
  const steps = stepsInUse(analysis, targets);
  const readers = steps.filter(({ behaviour }) => behaviour?.role === 'reader');
  runSql(context, [...readers, ...targets], 'preSql');
  createMissingTables(context, steps, false);

  const compiler = new GroupCompiler(context, context.pushDown?.(steps) ?? steps);
  const { beforeRows, afterRows, cleanUps } = compiler.group;
  const names = targets.map(({ node }) => node.name).join(', ');
  try {
    const run = compiler.compile();
    if (!openLanes(compiler.group)) readAhead(compiler.group);
    for (const work of beforeRows) work();
    transaction.startRows();
    record.log(WRITER, 'WRT_8167', `Start loading ${names}.`);
    run();
    transaction.flush();
    if (transaction.options.commitsEarly) {
      if (!session.commitOnEndOfFile || !transaction.options.isSound()) transaction.rollbackEarly();
    }
    for (const work of afterRows) work();
  } catch (error) {
    transaction.drain();
    throw error;
  } finally {
    for (const work of cleanUps) work();
  }
  record.log(WRITER, 'WRT_8168', `End loading ${names}.`);
  runSql(context, [...targets, ...readers], 'postSql');
}
