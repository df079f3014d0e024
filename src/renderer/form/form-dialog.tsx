import { type ReactNode, type SubmitEvent, useState } from 'react';
import { describeError } from '../../engine/model/error';
import { CloseButton, Modal } from '../parts/dialog';
import './form.css';

interface FormDialogProps {
  title: string;
  /** The label of the button that submits it. */
  action: string;
  /** Why it cannot be submitted yet. */
  fault?: string;
  /** It cannot be submitted yet, for a reason that needs no words. */
  isWaiting?: boolean;
  /** The dialog stays open, and shows the error, where this fails. */
  onSubmit(): unknown;
  children: ReactNode;
}

export function FormDialog({ title, action, fault, isWaiting, onSubmit, children }: FormDialogProps): ReactNode {
  const [failure, setFailure] = useState<string>();
  const [isBusy, setIsBusy] = useState(false);
  async function submit(event: SubmitEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const dialog = event.currentTarget.closest('dialog');
    setIsBusy(true);
    try {
      await onSubmit();
      if (dialog?.isConnected) dialog.close();
    } catch (error) {
      setFailure(describeError(error).message);
    }
    setIsBusy(false);
  }
  return (
    <Modal label={title} className="dialog">
      <form className="form-dialog" onSubmit={submit} onChange={() => setFailure(undefined)}>
        <h2>{title}</h2>
        <div className="dialog-body">{children}</div>
        <footer>
          <output className="error grow">{fault ?? failure}</output>
          <CloseButton>Cancel</CloseButton>
          <button type="submit" className="button primary" disabled={Boolean(fault) || isWaiting || isBusy}>
            {action}
          </button>
        </footer>
      </form>
    </Modal>
  );
}
