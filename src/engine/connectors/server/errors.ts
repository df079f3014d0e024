import { describeError, type ErrorInfo, PortsideError } from '../../model/error';
import type { Refusal } from '../changes/batch';
import { type Login, ServerError } from './driver';

/** Classes of SQLSTATE after which the transaction cannot go on: a lost connection, a deadlock, a full disk. */
const FAULT = /^(08|25|2D|3B|40|53|57|58|70|XX|HYT|HY008)/;
/** The statement is at fault, so the next row would fare no better. */
const BAD_STATEMENT = /^(0A|3[DF]|42|55|HY|IM)/;

export const isLoss = (error: unknown): boolean => error instanceof ServerError && /^(08|57P)/.test(error.state);

/** The server's refusal of one statement. Anything worse is thrown. */
export function refusalOf(error: unknown): Refusal {
  if (!(error instanceof ServerError) || FAULT.test(error.state)) throw error;
  const code = /^(2[23]|44)/.test(error.state) ? 'constraint' : 'sql';
  return { code, message: error.message.replace(/\.$/, ''), column: error.column };
}

/** The server's refusal of a row, for the values that it holds. */
export function rowRefusalOf(error: unknown, place = ''): Refusal {
  if (error instanceof ServerError && BAD_STATEMENT.test(error.state))
    throw new ServerError(error.state, place + error.message);
  return refusalOf(error);
}

function explain({ name, url }: Login, error: unknown, isOpen: boolean): ErrorInfo {
  if (error instanceof PortsideError || (isOpen && !(error instanceof ServerError))) return describeError(error);
  const state = error instanceof ServerError ? error.state : '';
  const cause = describeError(error).message.replace(/\.$/, '');
  const place = `The connection ${name}, ${url},`;
  if (state.startsWith('28')) {
    const advice =
      "Check the user, and the password in the environment variable that the connection's passwordVariable names.";
    return { code: 'database-login', message: `${place} was refused its login: ${cause}. ${advice}` };
  }
  if (!isOpen) {
    const advice = 'Check the URL, and that the server is running.';
    return { code: 'database-unreachable', message: `${place} could not be made: ${cause}. ${advice}` };
  }
  return isLoss(error)
    ? { code: 'connection-lost', message: `${place} was lost: ${cause}. Check the server, and run again.` }
    : { code: 'sql', message: `${cause}, on the connection ${name}.` };
}

/** An error as the user sees it. A driver may repeat what it was given, so the password is taken out. */
export function failureOf(login: Login, error: unknown, isOpen: boolean): ErrorInfo {
  const { password } = login;
  if (password && error instanceof Error && !isOpen) error.message = error.message.replaceAll(password, '***');
  return explain(login, error, isOpen);
}
