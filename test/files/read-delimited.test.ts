import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readFileList } from '../../src/engine/connectors/file/file-list';
import { scratch } from '../support/scratch';
import { read, readFiles } from './harness';

const AB = ['A', 'B'];
const ABC = ['A', 'B', 'C'];
const powercenter = { onLoss: 'powercenter' };
const faults = (list) => list.map(({ line, code }) => [line, code]);

describe.each([1, 3, 65536])('in chunks of %i bytes', (chunkBytes) => {
  test.each([
    ['LF', 'a,b\nc,d\n', {}, ['a', 'b'], ['c', 'd']],
    ['CRLF', 'a,b\r\nc,"d"\r\n', {}, ['a', 'b'], ['c', 'd']],
    ['CR', 'a,"b\nx"\rc,d\r', {}, ['a', 'b\nx'], ['c', 'd']],
    ['a CR in a file of LF lines', 'a,b\nc\r,d\n', {}, ['a', 'b'], ['c\r', 'd']],
    ['a last line with no end', 'a,b\nc,', {}, ['a', 'b'], ['c', null]],
    ['each of several delimiters', 'a;b\nc¦d\n', { delimiters: ';¦' }, ['a', 'b'], ['c', 'd']],
    ['delimiters as one string', 'a*b*$c$\n', { delimiters: '*$', delimitersAsOne: true }, ['a*b', 'c$']],
    ['merged delimiters', 'a   b\n c\n', { delimiters: ' ', mergeDelimiters: true }, ['a', 'b'], [null, 'c']],
    ['single quotes', `'a,''b',"c"\n`, { quote: 'single' }, ["a,'b", '"c"']],
    ['no quotes', '"a,b"\n', { quote: 'none' }, ['"a', 'b"']],
    ['a quote that is not first', 'a 5" nail,"b"  \n', {}, ['a 5" nail', 'b']],
    ['an escape', 'a\\,b\\c,"d\\"e\\,"\n', { escape: '\\' }, ['a,b\\c', 'd"e\\,']],
    ['a kept escape', 'a\\,b,"d\\"e"\n', { escape: '\\', keepEscape: true }, ['a\\,b', 'd\\"e']],
    ['a row delimiter', 'a\n,b~"c~",d~\n', { rowDelimiter: 126 }, ['a\n', 'b'], ['c~', 'd']],
    ['skipped rows', 'Title\n\nx,y\na,b\n', { skipRows: 3 }, ['a', 'b']],
    ['empty rows', '\na,b\n,\n  \nc,d\n,,,\n\n\x1a', {}, ['a', 'b'], ['c', 'd']],
    ['rows that a spreadsheet padded', 'a,b,,\nc,,,\n', {}, ['a', 'b'], ['c', null]],
    ['characters of several bytes', 'é€,"😀"\n', {}, ['é€', '😀']],
    ['an empty file', '', { header: true }],
  ])('reads %s', (_, content, format, ...rows) => {
    expect(read(content, { columns: AB, format, chunkBytes })).toMatchObject({ rows, rejects: [] });
  });

  test.each([
    ['MS1252', '80e92c810a', ['€é', '\x81']],
    ['Latin1', '80e92c610a', ['\x80é', 'a']],
    ['MS1256', 'c7e12c610a', ['ال', 'a']],
    ['MS932', '835c837c2c610a', ['ソポ', 'a']],
    ['UTF-16LE', 'fffee9002c0061000a00', ['é', 'a']],
    ['IBM037', 'c1ba6b8125', ['A[', 'a']],
    ['IBM500', 'c14a6b8125', ['A[', 'a']],
    ['IBM1047', 'c1ad6b8115', ['A[', 'a']],
  ])('reads the code page %s', (codePage, hex, row) => {
    expect(read(Buffer.from(hex, 'hex'), { columns: AB, format: { codePage }, chunkBytes }).rows).toEqual([row]);
  });

  test.each(['UTF-8', 'US-ASCII', 'MS932'])('names the line whose bytes are not %s', (codePage) => {
    const content = Buffer.from('a,b\n"c\n",d\ne\xe9,f\n', 'latin1');

    expect(() => read(content, { columns: AB, format: { codePage }, chunkBytes })).toThrow(
      `emp.csv line 4: the text is not valid ${codePage}. Set the code page of EMP`,
    );
  });

  test('a quote that is never closed costs only its own row', () => {
    const run = read('1,"x\ny"\n2,"open\n3,c\n4,"d"\n5,"last\n6,f', { columns: AB, chunkBytes });

    expect(run.rows.map(([key]) => key)).toEqual(['1', '3', '4', '6']);
    expect(faults(run.rejects)).toEqual([
      [3, 'open-quote'],
      [6, 'open-quote'],
    ]);
  });
});

describe('known traps', () => {
  test('a line break inside quotes belongs to the field', () => {
    const content = '1,"top\nshelf",5\n';

    expect(read(content, { columns: ABC }).rows).toEqual([['1', 'top\nshelf', '5']]);
    expect(read(content, { columns: ABC, ...powercenter, quotedLineBreaks: true }).rows).toHaveLength(1);
  });

  test('PowerCenter ends the row at that line break, and both halves are counted', () => {
    const run = read('1,"top\nshelf",5\n', { columns: ABC, ...powercenter });

    expect(run.rows).toEqual([
      ['1', 'top', null],
      ['shelf"', '5', null],
    ]);
    expect(run.losses.map(({ line }) => line)).toEqual([1, 2]);
  });

  test('a file with only a header does not end the list', () => {
    const root = scratch({
      'in/list': '\ufeffa.csv\r\n\r\n  more/b.csv\r\n',
      'in/a.csv': 'id\n',
      'in/more/b.csv': 'id\n1\n',
    });
    const run = readFiles(readFileList(join(root, 'in/list')), {
      columns: ['ID'],
      format: { skipRows: 1 },
      fileName: true,
    });

    expect(run.rows).toEqual([['1', join(root, 'in/more/b.csv')]]);
    expect(run.source.fraction()).toBe(1);
  });

  test.each(['', '\\', '"'])('a doubled quote is one quote, with the escape character %j', (character) => {
    expect(read('"a 5"" nail"', { columns: ['A'], format: { escape: character } }).rows).toEqual([['a 5" nail']]);
  });

  test('a quoted empty field is the empty string, and a bare one NULL', () => {
    expect(read('1;"";;x', { columns: [...ABC, 'D'], format: { delimiters: ';' } }).rows).toEqual([
      ['1', '', null, 'x'],
    ]);
  });

  test('a value longer than its column arrives whole, for the session to judge', () => {
    expect(read('washer', { columns: ['A string 4'] }).rows).toEqual([['washer']]);
  });

  test('a byte-order mark is no part of the first column', () => {
    const columns = ['id int', 'qty int'];

    expect(read('\ufeffid,qty\n1,5', { columns, format: { header: true } }).rows).toEqual([[1, 5]]);
    expect(read('\ufeff1,5', { columns, format: { codePage: 'MS1252' }, ...powercenter }).rows).toEqual([[1, 5]]);
  });
});

describe('rows that do not fit', () => {
  const content = 'a,b,c\nd,e\nf,g,h,i\nj,"k"k,l\nm,\0,n\no,p,q,\n';

  test('are rejected with their line and values', () => {
    const run = read(content, { columns: ABC });

    expect(run.rows).toEqual([['a', 'b', 'c']]);
    expect(run.rejects.map(({ code }) => code)).toEqual([
      'field-count',
      'field-count',
      'delimiter',
      'nul-byte',
      'field-count',
    ]);
    expect(run.rejects[0]).toMatchObject({ line: 2, values: ['d', 'e', null], message: /has 2 fields, and EMP has 3/ });
  });

  test("get PowerCenter's reading in an import, and are counted", () => {
    const run = read(content, { columns: ABC, ...powercenter });

    expect(run.rows.map((row) => row.join())).toEqual(['a,b,c', 'd,e,', 'f,g,h', 'j,kk,l', 'o,p,q']);
    expect(run.losses.map(({ line }) => line)).toEqual([2, 3, 4, 6]);
    expect(faults(run.rejects)).toEqual([[5, 'nul-byte']]);
  });

  test('a row of only delimiters is a row of NULLs in an import, unless it trails the data', () => {
    const run = read('a,b\n,\n\nc,d\n,\n', { columns: AB, ...powercenter });

    expect(run.rows.map((row) => row[0])).toEqual(['a', null, 'c']);
    expect(run.source.emptyRows).toBe(2);
  });

  test('a blank line amid a single column is NULL', () => {
    expect(read('a\n\n \nb\n\n', { columns: ['A'] }).rows).toEqual([['a'], [null], [' '], ['b']]);
  });
});

describe('a header', () => {
  const settings = { columns: ['EMP_NO int', 'NAME'], format: { header: true } };

  test.each([
    ['in another order and case', 'name, Emp No \nAnn,7\n'],
    ['under a title', 'Staff,\nAs of "today"\n\n#EMP_NO,NAME\n7,Ann\n'],
    ['with other columns', ',NAME,CITY,EMP_NO,\n0,Ann,Rome,7,\n'],
  ])('is found %s', (_, content) => {
    expect(read(content, settings)).toMatchObject({ rows: [[7, 'Ann']], rejects: [] });
  });

  test('shows that the blank after each delimiter is not data', () => {
    expect(read('EMP_NO, NAME\n7, "Ann,B"\n8,"Bo"\n9,  C\n10, \n', settings).rows).toEqual([
      [7, 'Ann,B'],
      [8, 'Bo'],
      [9, ' C'],
      [10, null],
    ]);
    expect(read('EMP_NO,NAME\n7, Ann\n', settings).rows).toEqual([[7, ' Ann']]);
  });

  test('tells apart names that differ only in punctuation', () => {
    expect(read('AB,A_B\n1,2\n', { columns: ['A_B', 'AB'], format: { header: true } }).rows).toEqual([['2', '1']]);
  });

  test('under a title is passed over in a file that is read by position', () => {
    expect(read('Staff\n\nID,NAME\n1,2\n', { columns: ['ID', 'NAME'], format: { skipRows: 1 } }).rows).toEqual([
      ['1', '2'],
    ]);
  });
});

describe.each(['reject', 'powercenter'])('a file that plainly does not fit, under %s', (onLoss) => {
  test.each([
    ['a;b;c\n1;2,5;3\n', {}, 'emp.csv line 1: the fields are separated by ";", and EMP expects ","'],
    ['A\tB\tC\n1\t2\t3\n', { header: true }, 'separated by tabs'],
    ['A,C,D\n1,2,3\n', { header: true }, 'line 1: the header has no column B. It has "A", "C", "D"'],
    ['1,2,3\n', { header: true }, 'no row names the columns of EMP'],
    ['A,B,C,b\n1,2,3,4\n', { header: true }, 'unclear which column is B'],
    ['A,C\n1,2\n', { skipRows: 1 }, 'line 2: the row has 2 fields, and none has the 3 that EMP defines'],
    ['B,A,C\n1,2,3\n', { skipRows: 1 }, 'A is field 2 of the header, and column 1 of EMP'],
    ['x,1,2\ny,3,4\n', {}, 'line 1: no row of the file can be read. "x" is not a number.'],
    [Buffer.from('\ufeff1,2,3\n', 'utf16le'), {}, 'emp.csv: the file is UTF-16LE text, and not UTF-8'],
    [Buffer.from('1,2,3\n', 'utf16le').swap16(), {}, 'the file is UTF-16BE text'],
    ['1,2,3\n', { codePage: 'Klingon' }, 'does not know the code page "Klingon"'],
  ])('fails with the cause: %j', (content, format, message) => {
    expect(() => read(content, { columns: ['A int', 'B', 'C'], format, onLoss })).toThrow(message);
  });
});

test('a missing file is named before any row is read, and so is a folder', () => {
  const root = scratch({ 'a.csv': 'x\n' });
  const missing = join(root, 'b.csv');

  expect(() => readFiles([join(root, 'a.csv'), missing], { columns: ['A'] })).toThrow(
    `Cannot read ${missing}, the file of EMP: there is no such file.`,
  );
  expect(() => readFiles([root], { columns: ['A'] })).toThrow('it is a folder');
  expect(() => readFileList(missing)).toThrow('a file list: there is no such file');
});

test('a record past the limit is refused', () => {
  expect(() => read(`a,b\nc,"${'x'.repeat(17 << 20)}",\n`, { columns: AB })).toThrow(
    'emp.csv line 2: the record is longer than the limit of 16 MB',
  );
});

test('each occurrence of an OCCURS field is a column', () => {
  const columns = ['K', { name: 'V', type: 'int', precision: 10, occurs: 2 }];

  expect(read('aa,1,2\nbb,3,\ncc,5,6\n', { columns }).rows).toEqual([
    ['aa', 1, 2],
    ['bb', 3, null],
    ['cc', 5, 6],
  ]);
});
