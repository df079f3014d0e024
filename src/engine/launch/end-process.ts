/**
 * Ends a process that has threads. `process.exit` would cut each of them short, like `Worker.terminate`. For a thread
 * that is inside SQLite's driver, that either waits for its statement or aborts the process with a native stack trace.
 */
export const endProcess = (): void => void process.kill(process.pid, 'SIGKILL');
