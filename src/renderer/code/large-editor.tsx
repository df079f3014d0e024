import { Maximize2 } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import { CloseButton, Modal } from '../parts/dialog';
import { IconButton } from '../parts/icon-button';
import { CodeEditor, type CodeEditorProps, type CodeHandle } from './code-editor';
import { WordList } from './word-list';

interface LargeEditorProps extends CodeEditorProps {
  /** What stands under the text, at either size. */
  children: ReactNode;
}

/** An editor in place, with a button that opens it in a dialog beside its lists of words. */
export function LargeEditor({ children, ...editor }: LargeEditorProps): ReactNode {
  const [isLarge, setIsLarge] = useState(false);
  const handle = useRef<CodeHandle>(null);
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the Escape that closes the dialog must not close a panel too
    <div className="code-field" onKeyDown={(event) => isLarge && event.key === 'Escape' && event.stopPropagation()}>
      <CodeEditor {...editor} />
      <IconButton icon={Maximize2} label={`Open the editor for ${editor.label}`} onClick={() => setIsLarge(true)} />
      {!isLarge && children}
      {isLarge && (
        <Modal label={editor.label} className="dialog code-dialog" onClose={() => setIsLarge(false)}>
          <h2>{editor.label}</h2>
          <div className="code-columns">
            <WordList words={editor.words} onChoose={(word) => handle.current?.insert(word)} />
            <div className="column">
              <CodeEditor {...editor} ref={handle} startsFocused />
              {children}
            </div>
          </div>
          <footer>
            <CloseButton>Done</CloseButton>
          </footer>
        </Modal>
      )}
    </div>
  );
}
