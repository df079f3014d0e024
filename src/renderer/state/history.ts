import type { ObjectId } from '../../engine/model/repository';
import type { Bench } from './store';

/** Something that the user did. The window has one history, so that a change to several objects is undone as one. */
export interface Step {
  /** The objects that it changed. */
  ids: ObjectId[];
  undo(): void;
  redo(): void;
}

export interface DoneStep extends Step {
  time: number;
  /** The text field that it was typed in. */
  field?: Element;
}

const MOST_STEPS = 500;
const TYPING_PAUSE_MS = 1500;
const SETTLING_MS = 200;

export const isTextField = (element: unknown): element is HTMLElement =>
  element instanceof HTMLElement &&
  element.matches('input:not([type=checkbox], [type=radio]), textarea, [contenteditable=true]');

/** How long the work that follows a change can wait. While the user types, that leaves the window free for the keys. */
export const settlingTime = (): number => (isTextField(document.activeElement) ? SETTLING_MS : 0);

/** Does a step and keeps it. Typing in one field without a pause makes one step. */
export function doStep(bench: Bench, step: Step): void {
  const field = isTextField(document.activeElement) ? document.activeElement : undefined;
  const time = Date.now();
  bench.setState(({ done, undone }) => {
    const last = done.at(-1);
    const goesOn =
      field &&
      last?.field === field &&
      time - last.time < TYPING_PAUSE_MS &&
      undone.length === 0 &&
      JSON.stringify(last.ids) === JSON.stringify(step.ids);
    const steps = goesOn ? done.with(-1, { ...last, time, redo: step.redo }) : [...done, { ...step, time, field }];
    return { done: steps.slice(-MOST_STEPS), undone: [] };
  });
  step.redo();
}

/** Does a step as a part of the latest, so that the two are undone together. */
export function joinStep(bench: Bench, step: Step): void {
  const join = (last: DoneStep): DoneStep => ({
    ids: [...last.ids, ...step.ids],
    time: last.time,
    undo() {
      step.undo();
      last.undo();
    },
    redo() {
      last.redo();
      step.redo();
    },
  });
  bench.setState(({ done }) => ({ done: [...done.slice(0, -1), ...done.slice(-1).map(join)] }));
  step.redo();
}

export function undo(bench: Bench): Step | undefined {
  const { done, undone } = bench.getState();
  const step = done.at(-1);
  if (step) bench.setState({ done: done.slice(0, -1), undone: [...undone, step] });
  step?.undo();
  return step;
}

export function redo(bench: Bench): Step | undefined {
  const { done, undone } = bench.getState();
  const step = undone.at(-1);
  if (step) bench.setState({ done: [...done, step], undone: undone.slice(0, -1) });
  step?.redo();
  return step;
}

export function forgetSteps(bench: Bench, isStale: (step: Step) => boolean): void {
  const kept = (steps: DoneStep[]): DoneStep[] => steps.filter((step) => !isStale(step));
  bench.setState(({ done, undone }) => ({ done: kept(done), undone: kept(undone) }));
}
