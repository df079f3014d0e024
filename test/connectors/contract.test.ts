import { onDatabases, SERVERS } from './backends';
import { manyRowsContract } from './many-rows-contract';
import { readingContract } from './reading-contract';
import { serverContract } from './server-contract';
import { writingContract } from './writing-contract';

onDatabases(['SQLite', ...SERVERS], (db) => {
  writingContract(db);
  readingContract(db);
  if (!SERVERS.includes(db.name)) return;
  serverContract(db);
  manyRowsContract(db);
});
