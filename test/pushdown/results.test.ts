import { expect, test } from 'vitest';
import { onEach } from './databases';
import {
  AWKWARD,
  CHANGES,
  computing,
  DIMENSION,
  EMPLOYEES,
  EVERY_FUNCTION,
  feed,
  ORDERS,
  scd1,
  through,
} from './designs';
import { alike, pushed } from './support';

const rejects = ({ kept }) => kept.filter(({ outcome }) => outcome === 'rejected');
const ids = ({ tables }) => Object.values(tables)[0].map(([id]) => Number(id));

const looking = (lookup, rows) => ({
  sources: {
    S: {
      columns: 'ID integer; K string(4)',
      rows: [
        [1, 'a'],
        [2, null],
        [3, 'A'],
        [4, 'z'],
        [5, 'a '],
      ],
    },
  },
  tables: { L: { columns: 'CODE string(4); V integer', rows } },
  targets: { T: { columns: 'ID integer; V integer' } },
  transformations: {
    X: {
      type: 'lookup',
      table: 'L',
      condition: 'CODE = K',
      ports: ['ID integer', 'K string(4) in', 'CODE string(4) lookup', ['V integer lookup', { default: '-1' }]],
      ...lookup,
    },
  },
  links: ['SQ_S -> X -> T'],
});

const ROWS = [
  [1, 'b', 1.5],
  [2, 'B', null],
  [3, null, 2.25],
  [4, 'b', -1],
  [5, 'é', 4],
  [6, null, 2.25],
];
const ROW = 'ID integer; G string(4); N decimal(6,2)';

onEach(['postgres', 'mariadb'], (database) => {
  test('the sample SCD1 is pushed in full, with its rejects', async () => {
    const run = await pushed(database, scd1(EMPLOYEES, DIMENSION));

    expect(run.targets).toMatchObject([
      { inserted: 2, rejected: 1 },
      { updated: 2, rejected: 1 },
    ]);
    // The rejected employee has drawn 11.
    expect(ids(run).sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 10, 12]);
    expect(rejects(run)[0].reason).toBe('Flagged DD_REJECT by UPD_NEW: IIF(SAL > 0, DD_INSERT, DD_REJECT)');
    expect(run.files[1][0]).toMatch(/^3,D,11,D,1006,D,NOVAK/);
  });

  test('a unique value that a later row frees is refused, as it is row by row', async () => {
    const spec = feed(
      [
        ['U', 2, 'a', 1],
        ['U', 1, 'c', 1],
      ],
      [
        [1, 'a', 1],
        [2, 'b', 1],
      ],
    );
    const sql = 'create unique index ONCE on ORDERS (STATUS)';
    const run = await alike(database, { ...spec, sql, serverSql: sql });

    expect(run.targets).toMatchObject([{ updated: 1, rejected: 1 }]);
    expect(run.notes).toMatch(/a unique index/);
  });

  test.each([
    ['reject', {}],
    ['powercenter', {}],
    ['reject', { updateElseInsert: true }],
    ['reject', { insert: false, delete: false }],
    ['powercenter', { truncate: true, updateAsInsert: true }],
  ])('a feed with deletes, under onLoss %s and %o', async (onLoss, settings) => {
    const run = await pushed(database, { ...feed(CHANGES, ORDERS, settings), session: { onLoss } });

    expect(run.sources).toMatchObject([{ read: 6 }]);
  });

  test('two changes to one key are left to the engine, which applies them in order', async () => {
    const run = await alike(
      database,
      feed(
        [
          ['D', 1, null, null],
          ['I', 1, 'again', 5],
          ['U', 1, 'last', 6],
        ],
        ORDERS,
      ),
    );

    expect(run.pushdown).toBe('none');
    expect(run.notes).toMatch(/the key ORDER_ID = 1 has more than one change/i);
    expect(run.tables.ORDERS.flat()).toContain('last');
  });

  test('a constraint failure is rolled back, and the engine rejects just that row', async () => {
    const run = await alike(
      database,
      feed(
        [
          ['U', 3, 'paid', 1],
          ['I', 7, 'new', 1],
          ['I', 1, 'twice', 1],
        ],
        ORDERS,
      ),
    );

    expect(run.pushdown).toBe('none');
    expect(run.targets).toMatchObject([{ inserted: 1, updated: 1, rejected: 1 }]);
  });

  test('every function that has SQL gives the same values', async () => {
    const run = await pushed(database, computing(AWKWARD, EVERY_FUNCTION));

    expect(run.tables.T.map((row) => row[1])).toEqual(['abAB', 'b ', '', " \\'%_$\u007bx}", null, '\u3000é😀 b']);
  });

  test('doubles are rounded as the 15 digits that they show', async () => {
    const results = [
      ['decimal(9,2)', 'E'],
      ['integer', 'D'],
      ['double', 'ROUND(E * 1, 2)'],
      ['decimal(9,1)', 'D / 3 + TRUNC(E)'],
    ];
    const run = await pushed(database, computing(AWKWARD, results, { session: { highPrecision: false } }));

    expect(run.tables.T[4].slice(1, 4).map(Number)).toEqual([1.01, 100, 1.01]);
  });

  test.each([
    ['reject', ['division-by-zero', 'truncated', 'error', 'overflow']],
    ['powercenter', ['division-by-zero', 'error', 'overflow']],
  ])('row errors have the engine’s reasons under onLoss %s', async (onLoss, codes) => {
    const results = [
      ['decimal(9,2)', '10 / I'],
      ['string(3)', 'A'],
      ['integer', "IIF(I = 2, ERROR('two'), 1)"],
      onLoss === 'reject' ? ['decimal(3,1)', 'I * I'] : ['integer', 'I * 200000000'],
    ];
    const rows = AWKWARD.with(5, AWKWARD[5].with(1, 'ok'));
    const run = await pushed(database, computing(rows, results, { session: { onLoss } }));

    expect(rejects(run).map(({ code }) => code)).toEqual(codes);
  });

  test.each([
    ['first', [5, 7, -1, -1, -1]],
    ['last', [null, 7, -1, -1, -1]],
    ['any', [5, 7, -1, -1, -1]],
    ['error', [7, -1, -1, -1]],
  ])(
    'a lookup matches NULL with NULL and text exactly, and under %s chooses in cache order',
    async (multipleMatch, found) => {
      const run = await pushed(
        database,
        looking({ multipleMatch }, [
          ['a', 6],
          ['a', null],
          [null, 7],
          ['a', 5],
        ]),
      );

      expect(run.tables.T.map(([, value]) => value && Number(value))).toEqual(found);
    },
  );

  test.each([[{}], [{ nullsLow: true }], [{ distinct: true }]])(
    'a Sorter %o numbers rows in the engine’s order',
    async (sorter) => {
      const run = await pushed(database, {
        sources: { S: { columns: ROW, rows: ROWS } },
        targets: { T: { columns: 'NEXTVAL bigint; G string(4); N decimal(6,2)' } },
        transformations: {
          X: { type: 'sorter', ports: 'G string(4) desc; N decimal(6,2)', ...sorter },
          SEQ: { type: 'sequence', ports: 'NEXTVAL bigint out' },
        },
        links: ['SQ_S -> X -> T', 'SEQ -> T'],
      });

      expect(run.tables.T[0][1]).toBe(sorter.nullsLow ? 'é' : null);
    },
  );

  test.each([
    [ROWS, 4],
    [[], 0],
  ])('an Aggregator gives each group its totals and its last row', async (rows, groups) => {
    const totals = [
      'TOTAL decimal(9,2) = SUM(N)',
      'MEAN decimal(9,3) = AVG(N, ID > 1)',
      'MANY integer = COUNT(*)',
      'TOP decimal(6,2) = MAX(N)',
    ];
    const X = { type: 'aggregator', ports: ['ID integer', 'G string(4) group', 'N decimal(6,2) in', ...totals] };
    const run = await pushed(
      database,
      through(ROW, rows, X, ['ID integer', 'G string(4)', ...totals.map((port) => port.split(' =')[0])]),
    );

    expect(run.tables.T).toHaveLength(groups);
  });

  test.each([
    ['normal', 4],
    ['master-outer', 8],
    ['detail-outer', 6],
    ['full-outer', 10],
  ])('a %s join', async (joinType, rows) => {
    const run = await pushed(database, {
      sources: {
        S: { columns: ROW, rows: ROWS },
        M: {
          columns: 'K string(4); V integer',
          rows: [
            ['b', 1],
            [null, 2],
            ['x', 3],
            ['b', 4],
          ],
        },
      },
      targets: { T: { columns: 'ID integer; V integer' } },
      transformations: {
        X: {
          type: 'joiner',
          joinType,
          condition: 'K = G',
          ports: 'K string(4) master; V integer master; ID integer; G string(4)',
        },
      },
      links: ['SQ_S -> X -> T', 'SQ_M -> X'],
    });

    expect(run.tables.T).toHaveLength(rows);
  });

  test.each(['source', 'full'])(
    'asked for %s, the source side is pushed before a variable port and a file',
    async (asked) => {
      const spec = {
        sources: { S: { columns: ROW, rows: ROWS, qualifier: { filter: 'ID < 6' } } },
        targets: { T: { columns: 'ID integer; G string(4); N decimal(6,2); TURN integer', format: {} } },
        transformations: {
          F: { type: 'filter', condition: 'N > 0', ports: ROW },
          E: { type: 'expression', ports: `ID integer; G string(4); N decimal(6,2) in; TWICE decimal(6,2) = N * 2` },
          V: {
            type: 'expression',
            ports: [...ROW.split(';'), 'SEEN integer var', "TURN integer = IIF(ID = 3, ERROR('three'), SEEN)"].with(3, [
              'SEEN integer var',
              { expression: 'SEEN + 1' },
            ]),
          },
        },
        links: ['SQ_S -> F -> E -> V -> T', 'E.TWICE -> V.N'],
      };
      const run = await alike(database, spec, asked);

      expect(run.pushdown, run.notes).toBe('source');
      expect(run.files[0][1]).toMatch(/^1,b,3.00,1\r?\n5,é,8.00,3\r?\n$/);
      expect(rejects(run)).toMatchObject([{ source: 'S row 3', sourceValues: { ID: '3' } }]);
    },
  );
});
