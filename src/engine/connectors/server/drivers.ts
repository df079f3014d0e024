import type { Driver, Login } from './driver';

type Loader = () => Promise<{ connect(login: Login): Promise<Driver> }>;

const postgres: Loader = () => import('../postgres/driver');
const mysql: Loader = () => import('../mysql/driver');

/** By the scheme of a URL. A driver is loaded on the connector thread, and only when it is used. */
export const DRIVERS: Record<string, Loader> = {
  postgres,
  postgresql: postgres,
  mysql,
  mariadb: mysql,
  odbc: () => import('../odbc/connect'),
  trino: () => import('../cluster/trino-driver'),
  spark: () => import('../cluster/spark-driver'),
};
