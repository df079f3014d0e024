import { CONNECT_MS } from '../server/address';
import type { Driver, Login } from '../server/driver';
import { OdbcCatalogue } from './catalogue';
import { OdbcDriver } from './driver';
import { IS_RECENT_POSTGRES, PostgresOdbcDriver } from './postgres-driver';
import { PRODUCTS, type Product, STANDARD } from './products';
import { type Native, startNative } from './start-native';

const ask = async (native: Native, sql: string): Promise<unknown> =>
  (await native.call('runAll', [{ sql, values: [] }]))[0].rows[0]?.[0];

async function identify(native: Native): Promise<{ product: Product; schema: string }> {
  for (const product of PRODUCTS) {
    const schema = await ask(native, product.probe).catch(() => undefined);
    if (schema !== undefined) return { product, schema: `${schema ?? ''}` };
  }
  return { product: STANDARD, schema: '' };
}

export async function connect({ url, password }: Login): Promise<Driver> {
  const native = startNative();
  const secret = password === undefined ? '' : `PWD={${password.replaceAll('}', '}}')}}`;
  const open = (options = ''): Promise<void> =>
    native.call(
      'connect',
      [url.slice('odbc:'.length).replace(/;$/, ''), options, secret].filter(Boolean).join(';'),
      CONNECT_MS / 1000,
    );
  try {
    await open();
    const { product, schema } = await identify(native);
    if (product.options) await open(product.options);
    for (const setting of product.settings ?? []) await ask(native, setting);
    const isRecent = product.databaseType === 'PostgreSQL' && (await ask(native, IS_RECENT_POSTGRES));
    return new (isRecent ? PostgresOdbcDriver : OdbcDriver)(
      native,
      product,
      new OdbcCatalogue(native, product, schema),
    );
  } catch (error) {
    native.end();
    throw error;
  }
}
