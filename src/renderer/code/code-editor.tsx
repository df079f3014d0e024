import {
  acceptCompletion,
  autocompletion,
  type CompletionSource,
  closeBrackets,
  closeBracketsKeymap,
  insertCompletionText,
} from '@codemirror/autocomplete';
import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { keywordCompletionSource, StandardSQL } from '@codemirror/lang-sql';
import { bracketMatching, HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { Compartment, EditorState, type Extension, Transaction } from '@codemirror/state';
import { EditorView, keymap, placeholder } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import {
  type ReactNode,
  type Ref,
  useEffect,
  useEffectEvent,
  useImperativeHandle,
  useLayoutEffect,
  useRef,
} from 'react';
import type { Diagnostic } from '../../engine/expression/contract';
import { scan } from '../../engine/expression/lexer';
import { styleNonce } from '../platform/style-nonce';
import './code.css';
import { expressionColours } from './expression-colours';
import type { Word } from './words';

export interface CodeHandle {
  /** Puts a word in place of the selection. */
  insert(word: Word): void;
}

export interface CodeEditorProps {
  label: string;
  language: 'expression' | 'sql';
  value: string;
  /** Called for each key. */
  onChange(value: string): void;
  words: Word[];
  diagnostics?: Diagnostic[];
  placeholder?: string;
  /** Hears of the text before the cursor, and of nothing when the focus leaves. */
  onCursor?(before: string | undefined): void;
  /** Its text is no object's, so Undo is its own. */
  keepsHistory?: boolean;
  startsFocused?: boolean;
  ref?: Ref<CodeHandle>;
}

const hint = new Compartment();

const WORD = /[:$?]*[\p{L}\p{N}_$#@.]*$/u;

const sqlColours = HighlightStyle.define([
  { tag: [tags.keyword, tags.null, tags.bool, tags.typeName], class: 'syntax-keyword' },
  { tag: tags.string, class: 'syntax-string' },
  { tag: tags.number, class: 'syntax-number' },
  { tag: tags.comment, class: 'syntax-comment' },
]);

/** Left to itself, Chromium keeps the colour of what is typed over in a style attribute, which the page forbids. */
const plainReplacing = EditorView.domEventHandlers({
  beforeinput({ inputType, data }, view) {
    if (inputType !== 'insertText' || view.state.selection.main.empty) return false;
    view.dispatch(view.state.replaceSelection(data ?? ''), { userEvent: 'input.type' });
    return true;
  },
});

/** A call gets its brackets, with the cursor between them. */
function put(view: EditorView, { text, parameters }: Word, from: number, to: number): void {
  const needsBrackets = parameters && view.state.sliceDoc(to, to + 1) !== '(';
  const anchor = from + text.length + (needsBrackets ? (parameters.length ? 1 : 2) : 0);
  view.dispatch({
    ...insertCompletionText(view.state, needsBrackets ? `${text}()` : text, from, to),
    selection: { anchor },
  });
}

function isInText(before: string): boolean {
  const pieces = scan(`${before}x'`);
  return pieces.some(
    ({ type, start, end }) => /string|blank/.test(type) && start < before.length && end > before.length,
  );
}

const completing =
  (wordsNow: () => Word[]): CompletionSource =>
  ({ state, pos, explicit }) => {
    const before = state.sliceDoc(0, pos);
    const typed = WORD.exec(before.slice(-200))?.[0] ?? '';
    if (!explicit && (!typed || /^[\d.]/.test(typed) || isInText(before))) return null;
    const options = wordsNow().map((word) => ({
      label: word.text,
      detail: word.parameters ? word.detail?.slice(word.text.length) : word.detail,
      info: word.help || undefined,
      boost: word.parameters ? 0 : 1,
      apply: (view: EditorView, _: unknown, from: number, to: number) => put(view, word, from, to),
    }));
    return { from: pos - typed.length, options };
  };

function languageOf(language: CodeEditorProps['language'], words: CompletionSource): Extension {
  const override = language === 'sql' ? [words, keywordCompletionSource(StandardSQL, true)] : [words];
  return [
    language === 'sql' ? [StandardSQL.language, syntaxHighlighting(sqlColours)] : expressionColours,
    autocompletion({ override, icons: false }),
  ];
}

export function CodeEditor(props: CodeEditorProps): ReactNode {
  const { label, language, value, diagnostics, ref } = props;
  const frame = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(undefined);
  const latest = useEffectEvent(() => props);

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: frame.current as HTMLElement,
      doc: latest().value,
      extensions: [
        EditorView.cspNonce.of(styleNonce ?? ''),
        EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
        EditorView.lineWrapping,
        EditorState.languageData.of(() => [{ closeBrackets: { brackets: ['(', "'"] }, commentTokens: { line: '--' } }]),
        hint.of([]),
        history(),
        plainReplacing,
        closeBrackets(),
        bracketMatching(),
        languageOf(
          language,
          completing(() => latest().words),
        ),
        keymap.of([{ key: 'Tab', run: acceptCompletion }, ...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
        EditorView.updateListener.of(({ docChanged, selectionSet, focusChanged, state, transactions }) => {
          const isTyped = docChanged && !transactions.some((each) => each.annotation(Transaction.remote));
          if (isTyped) latest().onChange(state.doc.toString());
          if (focusChanged || (editor.hasFocus && (docChanged || selectionSet)))
            latest().onCursor?.(editor.hasFocus ? state.sliceDoc(0, state.selection.main.head) : undefined);
        }),
      ],
    });
    view.current = editor;
    if (latest().startsFocused) {
      editor.dispatch({ selection: { anchor: editor.state.doc.length } });
      // A dialog that is just opening moves the focus first.
      requestAnimationFrame(() => editor.focus());
    }
    return () => editor.destroy();
  }, [label, language]);

  useLayoutEffect(() => {
    const editor = view.current as EditorView;
    const insert = editor.state.toText(value);
    if (insert.eq(editor.state.doc)) return;
    editor.dispatch({
      changes: { from: 0, to: editor.state.doc.length, insert },
      selection: { anchor: insert.length },
      annotations: Transaction.remote.of(true),
    });
  }, [value]);

  useEffect(() => {
    const editor = view.current as EditorView;
    // The editor counts a CR LF as one character.
    const place = (at: number): number =>
      Math.min(editor.state.doc.length, value.slice(0, at).replaceAll('\r\n', '\n').length);
    const marks = (diagnostics ?? []).map((each) => ({ ...each, from: place(each.start), to: place(each.end) }));
    editor.dispatch(setDiagnostics(editor.state, marks));
  }, [diagnostics, value, label]);

  useLayoutEffect(
    () =>
      view.current?.dispatch({ effects: hint.reconfigure(props.placeholder ? placeholder(props.placeholder) : []) }),
    [props.placeholder, label],
  );

  useImperativeHandle(ref, () => ({
    insert(word) {
      const editor = view.current as EditorView;
      put(editor, word, editor.state.selection.main.from, editor.state.selection.main.to);
      editor.focus();
    },
  }));

  return <div ref={frame} className="code-editor" data-saves={props.keepsHistory ? undefined : true} />;
}
