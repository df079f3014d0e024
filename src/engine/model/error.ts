/** A fault that the user can act on. Its message names the place, the cause and the way out. */
export class PortsideError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Not a failure, though it ends the session as one does. */
export const STOPPED = 'stopped';

/** A commit of which nobody can say whether it was made. */
export const UNSURE = 'commit-unsure';

/** A commit that failed after some of its targets had their rows. */
export const PARTIAL = 'partial-commit';

export interface ErrorInfo {
  code: string;
  message: string;
}

export function describeError(error: unknown): ErrorInfo {
  if (error instanceof PortsideError) return { code: error.code, message: error.message };
  return { code: 'fault', message: error instanceof Error ? error.message : String(error) };
}
