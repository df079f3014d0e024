import { type ReactNode, useState } from 'react';
import type { FileProposal, Reading } from '../../engine/wizards/file/reading';
import { CODE_PAGES } from '../form/code-pages';
import { CheckBox, CheckedInput, Select, wholeNumber } from '../form/inputs';
import { FormRow } from '../form/property-form';

const DELIMITERS = {
  ',': 'Comma',
  ';': 'Semicolon',
  '\t': 'Tab',
  '|': 'Bar',
  ' ': 'Space',
  '~': 'Tilde',
  '^': 'Caret',
  ':': 'Colon',
};
const QUOTES = { double: 'Double', single: 'Single', none: 'None' };
const DECIMALS = { point: 'Point: 1,234.5', comma: 'Comma: 1.234,5' };

interface ReadingFormProps {
  reading: Reading;
  /** Absent while the file cannot be read. */
  proposal?: FileProposal;
  /** The columns may then be others, so what was said of them is dropped. */
  onChange(part: Reading): void;
}

function SheetChoice({ reading, proposal, onChange }: ReadingFormProps): ReactNode {
  // They stay on offer while the chosen one cannot be read.
  const [sheets, setSheets] = useState<string[]>([]);
  if (proposal?.sheets && proposal.sheets !== sheets) setSheets(proposal.sheets);
  return (
    <FormRow label="Sheet">
      <Select
        label="Sheet"
        value={reading.sheet ?? (proposal?.source.format?.sheet || (sheets[0] ?? ''))}
        options={sheets}
        onChange={(sheet) => onChange({ sheet })}
      />
    </FormRow>
  );
}

function TextChoices({ reading, proposal, onChange }: ReadingFormProps): ReactNode {
  const format = proposal?.source.format;
  return (
    <>
      <FormRow label="Delimiter">
        <Select
          label="Delimiter"
          value={reading.delimiter ?? format?.delimiters ?? ','}
          options={DELIMITERS}
          onChange={(delimiter) => onChange({ delimiter })}
        />
      </FormRow>
      <FormRow label="Quote">
        <Select
          label="Quote"
          value={reading.quote ?? format?.quote ?? 'double'}
          options={QUOTES}
          onChange={(quote) => onChange({ quote: quote as Reading['quote'] })}
        />
      </FormRow>
      <FormRow label="Code page">
        <Select
          label="Code page"
          value={reading.codePage ?? 'UTF-8'}
          options={CODE_PAGES}
          onChange={(codePage) => onChange({ codePage })}
        />
      </FormRow>
    </>
  );
}

/** How the file is cut into rows and fields: what the user has said, or else what was found. */
export function ReadingForm({ isWorkbook, ...props }: ReadingFormProps & { isWorkbook: boolean }): ReactNode {
  const { reading, proposal, onChange } = props;
  return (
    <>
      {isWorkbook ? <SheetChoice {...props} /> : <TextChoices {...props} />}
      <FormRow label="Decimals">
        <Select
          label="Decimals"
          value={reading.decimal ?? proposal?.source.decimalSeparator ?? 'point'}
          options={DECIMALS}
          onChange={(decimal) => onChange({ decimal: decimal as Reading['decimal'] })}
        />
      </FormRow>
      <FormRow label="Title rows">
        <CheckedInput
          label="Title rows"
          value={`${reading.skipRows ?? proposal?.titleRows ?? 0}`}
          check={(text) => ((wholeNumber(text) ?? -1) < 0 ? 'Give a whole number.' : undefined)}
          onChange={(text) => onChange({ skipRows: Number(text) })}
        />
      </FormRow>
      <FormRow label="The next row names the columns">
        <CheckBox
          label="The next row names the columns"
          value={reading.header ?? proposal?.source.format?.header ?? true}
          onChange={(header) => onChange({ header })}
        />
      </FormRow>
    </>
  );
}
