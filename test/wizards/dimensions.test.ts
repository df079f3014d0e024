import { describe, expect, test } from 'vitest';
import { user } from './support';

function dimension(kind, content, options, sql) {
  const made = user(content, { sql });
  expect(made.make(kind, ...options).stderr).toBe('');
  const versions = (columns = 'ID, V') =>
    made.query(
      `select ${columns}, substr(VALID_FROM, 9, 2), replace(substr(VALID_TO, 1, 10), '2025-01-', ''), IS_CURRENT from T order by 1, VALID_FROM, 2`,
    );
  return { ...made, versions };
}

const OPEN = '9999-12-31';

describe('type 1', () => {
  test('sees a change to and from NULL, and a second run changes nothing', () => {
    const { run, query, command } = dimension('scd1', 'ID,V\n1,\n2,red\n3,same\n', ['--key', 'id']);
    expect(command('validate', '--json').json).toEqual({ problems: [] });
    expect(run(1)).toEqual([3, 0, 0]);

    expect(run(2, 'ID,V\n1,blue\n2,\n3,same\n4,new\n')).toEqual([1, 2, 0]);
    expect(run(3)).toEqual([0, 0, 0]);
    expect(query('select * from T')).toEqual([
      [1, 1, 'blue'],
      [2, 2, null],
      [3, 3, 'same'],
      [4, 4, 'new'],
    ]);
  });

  test('compares a key part by part, NULL included, and takes the last of a key that arrives twice', () => {
    const { run, query } = dimension('scd1', 'A,B,V\n1,23,x\n12,3,y\n1,,z\n,,n\n1,23,last\n', ['--key', 'A,B']);
    expect([run(1), run(2)]).toEqual([
      [4, 0, 0],
      [0, 0, 0],
    ]);

    expect(run(3, 'A,B,V\n1,,first\n1,,changed\n,,m\n')).toEqual([0, 2, 0]);
    expect(query('select A, B, V from T order by B desc, A desc')).toEqual([
      [1, 23, 'last'],
      [12, 3, 'y'],
      [1, null, 'changed'],
      [null, null, 'm'],
    ]);
  });

  test("generated keys go on from the table's highest, whoever wrote it", () => {
    const { run, query, exec } = dimension('scd1', 'ID,V\n1,a\n', ['--key', 'ID']);
    run(1);
    exec("insert into T values (500, 9, 'by hand')");

    run(2, 'ID,V\n2,b\n3,c\n');
    expect(query('select T_KEY from T order by 1').flat()).toEqual([1, 500, 501, 502]);
  });

  test('keeps to a table that has no generated key, and names the line of a row that it refuses', () => {
    const sql = `create table t ("Cust No" text, region text, v real check (v > 0), extra text default 'kept');
      insert into t values ('007', null, 1.5, 'old'), ('8', 'N', 2, 'old')`;
    const file = 'cust_no,REGION,V,OTHER\n007,,2.5,x\n8,N,3,x\n9,S,-1,x\n,,4,x\n';
    const { run, query, command } = dimension('scd1', file, ['--key', 'cust_no,region'], sql);

    expect([run(1), run(2)]).toEqual([
      [1, 2, 1],
      [0, 0, 1],
    ]);
    expect(query('select * from t')).toEqual([
      ['007', null, 2.5, 'old'],
      ['8', 'N', 3, 'old'],
      [null, null, 4, 'kept'],
    ]);
    expect(command('rejects', '--json').json).toMatchObject([{ source: 'feed.csv line 4' }]);
  });

  test('takes a file of keys alone, and columns named like its own ports and like keywords', () => {
    expect(dimension('scd1', 'ID\n1\n2\n1\n', ['--key', 'ID']).run(1)).toEqual([2, 0, 0]);
    const { run, query } = dimension('scd1', 'ID,IS_NEW,PREV_ID,or,T_KEY,ID_NEW,2nd\n1,a,b,c,d,e,f\n', ['--key', 'ID']);
    run(1);
    expect(run(2, 'ID,IS_NEW,PREV_ID,or,T_KEY,ID_NEW,2nd\n1,a,b,C,d,e,f\n')).toEqual([0, 1, 0]);
    expect(query('select * from T')).toEqual([[1, 1, 'a', 'b', 'C', 'd', 'e', 'f']]);
  });
});

describe('type 2', () => {
  test('closes only the current version, on the day that the next opens', () => {
    const { run, versions, command } = dimension('scd2', 'ID,V\n1,a\n', ['--key', 'ID']);
    expect(command('validate', '--json').json).toEqual({ problems: [] });

    expect([run(1), run(2, 'ID,V\n1,\n'), run(3, 'ID,V\n1,b\n1,c\n'), run(4)]).toEqual([
      [1, 0, 0],
      [1, 1, 0],
      [1, 1, 0],
      [0, 0, 0],
    ]);
    expect(versions()).toEqual([
      [1, 'a', '01', '02', 0],
      [1, null, '02', '03', 0],
      [1, 'c', '03', OPEN, 1],
    ]);
  });

  test('a NULL key part makes no new version, and joined parts do not collide', () => {
    const { run, query } = dimension('scd2', 'A,B,V\n1,23,x\n1,,y\n', ['--key', 'A,B']);

    expect([run(1), run(2), run(3, 'A,B,V\n12,3,x\n1,,z\n')]).toEqual([
      [2, 0, 0],
      [0, 0, 0],
      [2, 1, 0],
    ]);
    expect(query('select A, B, V from T where IS_CURRENT order by B desc')).toEqual([
      [1, 23, 'x'],
      [12, 3, 'x'],
      [1, null, 'z'],
    ]);
  });

  test('a version that the table refuses, or that starts too early, closes nothing', () => {
    const sql = `create table T (SK integer primary key, ID int, V text check (V <> 'bad'), VALID_FROM text, VALID_TO text, IS_CURRENT int);
      insert into T values (40, 1, 'a', '2025-01-02', null, 1), (41, 2, 'a', '2025-01-02', null, 1)`;
    const { run, versions, query } = dimension('scd2', 'ID,V\n1,bad\n2,b\n', ['--key', 'ID'], sql);

    expect([run(1), run(3)]).toEqual([
      [0, 0, 2],
      [1, 1, 1],
    ]);
    expect(versions()).toEqual([
      [1, 'a', '02', null, 1],
      [2, 'a', '02', '03', 0],
      [2, 'b', '03', null, 1],
    ]);
    expect(query('select max(SK) from T')).toEqual([[43]]);
  });

  test('keeps to a table with no generated key, and to its way of marking current rows', () => {
    const sql = `create table T (ID int, V text, VALID_FROM date, VALID_TO date, IS_CURRENT char(1));
      insert into T values (1, 'a', '2025-01-01', '2999-12-31', 'Y')`;
    const { run, versions } = dimension('scd2', 'ID,V\n1,b\n,n\n', ['--key', 'ID'], sql);

    expect([run(2), run(3, 'ID,V\n1,c\n,m\n'), run(3, 'ID,V\n1,d\n')]).toEqual([
      [2, 1, 0],
      [2, 2, 0],
      [0, 0, 1],
    ]);
    expect(versions()).toEqual([
      [null, 'n', '02', '03', 'N'],
      [null, 'm', '03', '2999-12-31', 'Y'],
      [1, 'a', '01', '02', 'N'],
      [1, 'b', '02', '03', 'N'],
      [1, 'c', '03', '2999-12-31', 'Y'],
    ]);
  });

  test('overwrites a column that is not tracked, in the current version', () => {
    const { run, versions } = dimension('scd2', 'ID,V,NOTE\n1,a,x\n', ['--key', 'ID', '--track', 'V']);

    expect([run(1), run(2, 'ID,V,NOTE\n1,a,y\n'), run(3, 'ID,V,NOTE\n1,b,z\n')]).toEqual([
      [1, 0, 0],
      [0, 1, 0],
      [1, 1, 0],
    ]);
    expect(versions('V, NOTE')).toEqual([
      ['a', 'y', '01', '03', 0],
      ['b', 'z', '03', OPEN, 1],
    ]);
  });

  test('closes an absent key, and opens a new version when it comes back unchanged', () => {
    const { run, versions, command } = dimension('scd2', 'ID,V\n1,a\n2,b\n', ['--key', 'ID', '--close-absent']);
    expect(command('validate', '--json').json).toEqual({ problems: [] });

    expect([run(1), run(2, 'ID,V\n2,b\n'), run(3, 'ID,V\n1,a\n2,b\n')]).toEqual([
      [2, 0, 0],
      [0, 1, 0],
      [1, 0, 0],
    ]);
    expect(versions()).toEqual([
      [1, 'a', '01', '02', 0],
      [1, 'a', '03', OPEN, 1],
      [2, 'b', '01', OPEN, 1],
    ]);
  });

  test('an empty file closes nothing, and a rejected row keeps its key open', () => {
    const { run, query } = dimension('scd2', 'ID,N\n1,10\n2,20\n3,30\n', ['--key', 'ID', '--close-absent']);
    const open = () => query('select ID from T where IS_CURRENT').flat();
    run(1);

    expect([run(2, 'ID,N\n'), run(2, '')]).toEqual([
      [0, 0, 0],
      [0, 0, 0],
    ]);
    expect(run(3, 'ID,N\n1,10\n2,20,stray\n')).toContain('feed.csv line 3');
    expect(open()).toEqual([1, 2, 3]);
    expect(run(4, 'ID,N\n1,10\n2,n/a\n')).toEqual([0, 1, 1]);
    expect(open()).toEqual([1, 2]);
  });
});

describe('a replay that would be wrong is refused, and the way out that it names mends the table', () => {
  test('a row that the reader rejected, whose key came again', () => {
    const { run, command, versions } = dimension('scd2', 'ID,V\n1,10\n2,20\n', ['--key', 'ID']);
    expect(run(1, 'ID,V\n1,x\n2,y\n1,12\n')).toEqual([1, 0, 2]);

    expect(command('replay', '--set', 'V=11').stderr).toMatch(
      /could overwrite a later one\. Correct the source, and run/,
    );
    expect(run(2, 'ID,V\n1,11\n2,20\n1,12\n')).toEqual([1, 0, 0]);
    expect(versions()).toEqual([
      [1, 12, '01', OPEN, 1],
      [2, 20, '02', OPEN, 1],
    ]);
  });

  test('a version that the table refused, which would leave the one before it open', () => {
    const sql = `create table T (K integer primary key, ID int, V int check (V > 0), VALID_FROM datetime, VALID_TO datetime, IS_CURRENT int);
      insert into T values (1, 1, 10, '2025-01-01 00:00:00', '9999-12-31 00:00:00', 1)`;
    const { run, command, versions } = dimension('scd2', 'ID,V\n1,-11\n', ['--key', 'ID'], sql);
    expect(run(2)).toEqual([0, 0, 1]);

    const { stderr } = command('replay', '--set', 'V=11');
    expect(versions()).toEqual([[1, 10, '01', OPEN, 1]]);
    expect(stderr).toContain('T_CLOSE has already brought T up to date without this row');
    expect(run(3, 'ID,V\n1,11\n')).toEqual([1, 1, 0]);
  });
});
