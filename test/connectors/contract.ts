import { onDatabases, SERVERS } from './backends';
import { manyRowsContract } from './many-rows-contract';
import { readingContract } from './reading-contract';
import { serverContract } from './server-contract';
import { writingContract } from './writing-contract';

/** Each database has a file of its own, so that they are tested at the same time. */
export const contract = (name) =>
  onDatabases([name], (db) => {
    writingContract(db);
    readingContract(db);
    if (!SERVERS.includes(db.name)) return;
    serverContract(db);
    manyRowsContract(db);
  });
