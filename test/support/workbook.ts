import { strToU8, zipSync } from 'fflate';

const RELATION = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
const relationships = (list) =>
  `<Relationships>${list.map(([kind, target], index) => `<Relationship Id="r${index}" Type="${RELATION}/${kind}" Target="${target}"/>`).join('')}</Relationships>`;

export const [DATE, OWN_DATE, TIME, MONEY, ZIP, HOURS] = [1, 2, 3, 4, 5, 6];
const STYLES = `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd\\.mm\\.yy"/><numFmt numFmtId="165" formatCode="[Red]0.0 &quot;days&quot;"/><numFmt numFmtId="166" formatCode="00000"/></numFmts>
  <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
  <cellXfs>${[0, 14, 164, 21, 165, 166, 46].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`;

/** A cell is text, a number, or `[attributes, XML]`. A null row or cell is left out, as Excel leaves it out. */
export function workbook(
  sheets,
  { strings = [], properties = '', calculation = '', merged = [], respell = (xml) => xml } = {},
) {
  const cell = (value, reference) => {
    if (typeof value === 'string') return `<c r="${reference}" t="inlineStr"><is><t>${value}</t></is></c>`;
    const [attributes, inner] = Array.isArray(value) ? value : ['', `<v>${value}</v>`];
    return `<c r="${reference}" ${attributes}>${inner}</c>`;
  };
  const row = (cells, at) =>
    cells
      ? `<row r="${at + 1}">${cells.map((value, index) => (value === null ? '' : cell(value, `${'ABCDEFG'[index]}${at + 1}`))).join('')}</row>`
      : '';
  const names = Object.keys(sheets);
  const listed = names.map(
    (name, index) => `<sheet name="${name}" r:id="r${index}" ${name === 'Hidden' ? 'state="hidden"' : ''}/>`,
  );
  const parts = {
    '_rels/.rels': relationships([['officeDocument', 'xl/workbook.xml']]),
    'xl/workbook.xml': `<workbook><workbookPr ${properties}/><sheets>${listed.join('')}</sheets><calcPr ${calculation}/></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships([
      ...names.map((_, index) => ['worksheet', `worksheets/${index}.xml`]),
      ['styles', 'styles.xml'],
      ['sharedStrings', '/xl/strings.xml'],
    ]),
    ...Object.fromEntries(
      names.map((name, index) => [
        `xl/worksheets/${index}.xml`,
        respell(
          `<worksheet><sheetData>${sheets[name].map(row).join('')}</sheetData><mergeCells>${merged.map((range) => `<mergeCell ref="${range}"/>`).join('')}</mergeCells></worksheet>`,
        ),
      ]),
    ),
    'xl/styles.xml': STYLES,
    'xl/strings.xml': `<sst>${strings.map((each) => `<si>${each}</si>`).join('')}</sst>`,
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, text]) => [name, strToU8(text)])));
}

export const styled = (style, value) => [`s="${style}"`, `<v>${value}</v>`];
