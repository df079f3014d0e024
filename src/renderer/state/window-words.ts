/** A view that shows a message with this in it offers the command beside it. */
export const MAKE_UP_ROWS = 'Make up rows';
const RUN_DIALOG = 'in Run with options';

/** The engine's advice is for the command line. Each entry gives the window's way to the same end. */
const WAYS: [RegExp, string][] = [
  [/ If you trust this workspace, run with --trust\./g, ''],
  [/, unless --skip-commands skips it,/g, ''],
  [/make one up with "portside standin [^"]*"/g, `choose ${MAKE_UP_ROWS}`],
  [/["`]portside standin["`]/g, MAKE_UP_ROWS],
  [/which "portside validate" lists/g, 'which Problems lists'],
  [/ "portside runs" lists them\./g, ''],
  [/Check --param-file/g, `Check its name ${RUN_DIALOG}`],
  [/use --param-file/g, `name another ${RUN_DIALOG}`],
  [/with --param(-file)?\b/g, RUN_DIALOG],
  [/ Put it in single quotes, .*/g, ''],
  [/run with --from/g, 'start from that task'],
  [/with --pushdown full/g, "with the session's Pushdown Optimization set to Full"],
  [/\nCompare them with "portside diff".*/g, ''],
  [/replace what is there with --force/g, 'delete those first'],
  [/replace it with --force/g, 'change it under Connections'],
];

export const inWindowWords = (message: string): string =>
  WAYS.reduce((text, [advice, way]) => text.replace(advice, way), message);
