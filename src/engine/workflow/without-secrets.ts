import type { KeptRequest, RunRequest } from '../model/run-summary';
import { holdsPassword, isSecret } from './values';

/** A request as the history keeps it. Consent is asked for again, and so is whatever holds a password. */
export function withoutSecrets({ trust: _, ...request }: RunRequest): KeptRequest {
  const withheld: Required<KeptRequest>['withheld'] = { params: [], connections: [] };
  for (const part of ['params', 'connections'] as const) {
    const entries = Object.entries(request[part] ?? {});
    const isWithheld = ([name, value]: string[]): boolean =>
      part === 'params' ? isSecret(name, value) : holdsPassword(value);
    withheld[part] = entries.filter(isWithheld).map(([name]) => name);
    request[part] &&= Object.fromEntries(entries.filter((entry) => !isWithheld(entry)));
  }
  return { ...request, withheld };
}
