export type { RunRequest, RunSummary } from '../model/run-summary';
export { hasConsent, setConsent } from '../state/consent';
export { recordPath } from '../state/run-store';
export { getRun, listRuns } from './run-history';
