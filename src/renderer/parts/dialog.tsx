import { type ReactNode, useEffect, useRef } from 'react';
import { useBench } from '../state/context';

/** The browser's own modal element, which traps the focus, closes on Escape and gives the focus back. */
export function Modal({
  label,
  className,
  children,
  onClose,
}: {
  label: string;
  className: string;
  children: ReactNode;
  /** For a dialog that a view draws itself, and not the window. */
  onClose?(): void;
}): ReactNode {
  const bench = useBench();
  const element = useRef<HTMLDialogElement>(null);
  useEffect(() => element.current?.showModal(), []);
  return (
    <dialog
      ref={element}
      className={className}
      aria-label={label}
      closedby="any"
      onClose={onClose ?? (({ currentTarget }) => currentTarget.isConnected && bench.setState({ dialog: undefined }))}
    >
      {children}
    </dialog>
  );
}

/** Closes the dialog that is open, and only then acts, since the action may open another. */
export function closeThen(inside: Element, action: () => void): void {
  const dialog = inside.closest('dialog');
  dialog?.addEventListener('close', () => setTimeout(action), { once: true });
  dialog?.close();
}

interface DialogProps {
  title: string;
  children: ReactNode;
  dismiss?: string;
  /** By their buttons' labels. The focus starts on the button that does nothing. */
  actions?: Record<string, () => void>;
}

export const Dialog = ({ title, children, dismiss = 'Close', actions = {} }: DialogProps): ReactNode => (
  <Modal label={title} className="dialog">
    <h2>{title}</h2>
    <div className="dialog-body">{children}</div>
    <footer>
      {Object.entries({ [dismiss]: () => {}, ...actions }).map(([label, action]) => (
        <button
          key={label}
          type="button"
          className="button"
          onClick={({ currentTarget }) => closeThen(currentTarget, action)}
        >
          {label}
        </button>
      ))}
    </footer>
  </Modal>
);

export const CloseButton = ({ children }: { children: ReactNode }): ReactNode => (
  <button type="button" className="button" onClick={({ currentTarget }) => currentTarget.closest('dialog')?.close()}>
    {children}
  </button>
);
