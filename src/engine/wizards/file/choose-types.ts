import { DECIMAL_DIGITS, DOUBLE_DIGITS } from '../../expression/values/decimal';
import { quoted } from '../../expression/values/strings';
import type { Column, Source } from '../../model/definition';
import type { ColumnProfile, Example, Fit, NumberFit } from './column-profile';
import type { Content, Findings, Reading } from './reading';

export interface Studied {
  name: string;
  profile: ColumnProfile;
  /** What the user, or the table that is to hold the column, says of it. */
  content?: Content;
  dateFormat?: string;
}

type Typed = Pick<Column, 'type' | 'precision'> & Partial<Pick<Column, 'scale' | 'dateFormat'>>;
type Style = Source['decimalSeparator'];

/** Digits that label something, where a later file may well have a leading zero. */
const LABEL_NAME = /(zip|postal|plz|phone|fax|mobile|ssn|isbn|iban|code)(_?(no|number))?$|^(ean|upc|tel)$/i;
const DATE_NAME = /date|(^|_|birth)day$|_(dt|on|at)$|[^e]ed$|(^|_)(dob|born|since|start|end|due|from|until|expiry)$/i;
const TEXT_LENGTHS = [255, 1000, 4000];

/** Values that are loaded as they are written, though they stand for something else. */
const REMARKS: { applies(name: string, value: string, isNumber: boolean): boolean; text: string }[] = [
  {
    applies: (name, value, isNumber) => isNumber && DATE_NAME.test(name) && /^[2-5]\d{4}(\D|$)/.test(value),
    text: "is read as a number. If it is a spreadsheet's count of days, save the file with the column formatted as dates. In a workbook it is enough to give the column the type date.",
  },
  {
    applies: (_, value) => /^-?\p{Sc} ?-?[\d.,]+$|^-?[\d.,]+\s?[%\p{Sc}]$/u.test(value),
    text: 'has a currency or percent sign, so the column is text. Save it as plain digits to have a number.',
  },
  {
    applies: (_, value) => /^\d{4}-\d\d-\d\d[T ][\d:.]+ ?[+-]\d\d/.test(value),
    text: "has a time zone's offset, which a date cannot hold, so the column is text.",
  },
];

function textType({ longest }: ColumnProfile): Typed {
  const room = longest * 4;
  return { type: 'string', precision: TEXT_LENGTHS.find((length) => length >= room) ?? Math.ceil(room / 1000) * 1000 };
}

function numberType({ whole, places, isLong }: NumberFit): Typed | undefined {
  if (!places && whole <= 18) return { type: 'bigint', precision: 19 };
  const scale = places && Math.max(places + 2, 4);
  if (whole + 3 + scale <= DOUBLE_DIGITS) return { type: 'number', precision: DOUBLE_DIGITS, scale };
  if (places && !isLong) return { type: 'double', precision: DOUBLE_DIGITS };
  const room = DECIMAL_DIGITS - whole - places;
  return room >= 0
    ? { type: 'number', precision: DECIMAL_DIGITS, scale: Math.min(scale, places + (room >> 1)) }
    : undefined;
}

/** The order of a format's day, month and year. */
const orderOf = (format: string): string => format.replace(/[^DMYR]|MI.*/g, '').replace(/[YR]+/, 'Y');

/** Chooses each column's type from what its values have in common, and notes what they leave open. */
export class TypeChooser {
  readonly style: Style;

  constructor(
    private readonly file: string,
    private readonly columns: Studied[],
    private readonly reading: Reading,
    private readonly findings: Findings,
  ) {
    this.style = reading.decimal ?? this.findStyle();
  }

  get thousandSeparator(): Source['thousandSeparator'] {
    const isGrouped = this.columns.some(
      (column) =>
        this.mayBe(column, 'number', column.profile.numbers[this.style]) &&
        column.profile.numbers[this.style].isGrouped,
    );
    return !isGrouped ? 'none' : this.style === 'point' ? 'comma' : 'point';
  }

  typeOf(column: Studied): Typed {
    const { name, profile, content } = column;
    const numbers = profile.numbers[this.style];
    const dateFormat = this.dateFormatOf(column);
    if (dateFormat) return { type: 'datetime', precision: 29, scale: 9, dateFormat };
    const isLabel = !content && !numbers.places && LABEL_NAME.test(name);
    const number =
      content === 'number' || (!isLabel && this.mayBe(column, 'number', numbers)) ? numberType(numbers) : undefined;
    const remark =
      !content &&
      profile.first &&
      REMARKS.find((each) => each.applies(name, profile.first?.text ?? '', Boolean(number)));
    if (remark) this.findings.notes.push(`${this.place(profile.first as Example, name)} ${remark.text}`);
    if (number) return number;
    const near = [numbers, ...profile.dates.values()].find(({ count, misfit }) => misfit && count * 2 >= profile.count);
    if (!content && !isLabel && near?.misfit && !/^0\d+$/.test(near.misfit.text)) {
      const kind = near === numbers ? 'number' : 'date like the others';
      this.findings.notes.push(`${this.place(near.misfit, name)} is not a ${kind}, so the column is text.`);
    }
    return textType(profile);
  }

  private place({ line, text }: Example, name: string): string {
    return `${this.file} line ${line}, ${name}: ${quoted(text)}`;
  }

  /** Where the kind is known, a way of reading need only fit most values. */
  private mayBe({ content, profile }: Studied, kind: Content, { count }: Fit): boolean {
    return count > 0 && (content ? content === kind && count * 2 > profile.count : count === profile.count);
  }

  private findStyle(): Style {
    const witnesses = this.columns.flatMap((column) => {
      const { point, comma } = column.profile.numbers;
      const style: Style = comma.count > point.count ? 'comma' : 'point';
      const { separated } = column.profile.numbers[style];
      if (!separated || !this.mayBe(column, 'number', column.profile.numbers[style])) return [];
      return { place: this.place(separated, column.name), style: point.count === comma.count ? undefined : style };
    });
    const [point, comma] = ['point', 'comma'].map((style) => witnesses.find((each) => each.style === style));
    if (witnesses.length && Boolean(point) === Boolean(comma)) {
      this.findings.doubts.push({
        message: comma
          ? `${point?.place} has a decimal point, and ${comma.place} a decimal comma. A column that has the other is kept as text.`
          : `${witnesses[0].place} may be a fraction, or a thousand and more.`,
        choices: [
          { label: 'Decimal point, as in 1,234.5', reading: { decimal: 'point' } },
          { label: 'Decimal comma, as in 1.234,5', reading: { decimal: 'comma' } },
        ],
      });
    }
    return comma && !point ? 'comma' : 'point';
  }

  /** The formats that fit best. */
  private formatsOf(column: Studied): string[] {
    const fits = [...column.profile.dates].filter(([, fit]) => this.mayBe(column, 'date', fit));
    const most = Math.max(...fits.map(([, { count }]) => count));
    const best = fits.filter(([, { count }]) => count === most).map(([format]) => format);
    // May is a month's name and its short form.
    return best.filter((format) => !(format.includes('MONTH') && best.includes(format.replace('MONTH', 'MON'))));
  }

  private dateFormatOf(column: Studied): string | undefined {
    const { name, profile, content } = column;
    if (column.dateFormat) return column.dateFormat;
    const formats = this.formatsOf(column);
    const general = this.reading.dateFormats?.[''];
    if (general && formats.includes(general)) return general;
    if (!formats.length) return content === 'date' ? (general ?? this.unknownFormat(column)) : undefined;
    const known = [
      general,
      ...this.columns.map((other) => this.formatsOf(other)).flatMap((all) => (all.length === 1 ? all : [])),
    ];
    const alike = formats.filter((format) => known.some((other) => other && orderOf(other) === orderOf(format)));
    const place = this.place(profile.first as Example, name);
    const [format] = alike.length === 1 ? alike : formats;
    if (formats.length > 1 && alike.length !== 1) {
      const choices = formats.map((each) => ({ label: each, reading: { dateFormats: { [name]: each } } }));
      this.findings.doubts.push({
        message: `${place} may be ${formats.join(' or ')}, and no value in the file shows which.`,
        choices: [...choices, { label: 'Keep it as text', reading: { types: { [name]: 'text' } } }],
      });
    } else if (formats.length > 1)
      this.findings.notes.push(`${place} is read as ${format}, like the file's other dates.`);
    if (format.includes('RR'))
      this.findings.notes.push(`${place} has no century. 00 to 49 are read as 20xx, and 50 to 99 as 19xx.`);
    return format;
  }

  private unknownFormat({ name, profile }: Studied): string {
    if (profile.first) {
      this.findings.doubts.push({
        message: `${this.place(profile.first, name)} is to be a date, and its format is not one that Portside can find. Give the format.`,
        choices: ['YYYYMMDD', 'YYYY-MM-DD'].map((format) => ({
          label: format,
          reading: { dateFormats: { [name]: format } },
        })),
      });
    }
    return 'YYYY-MM-DD';
  }
}
