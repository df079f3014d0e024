import type { ReactNode } from 'react';
import { type FileFormat, fileFormatSchema } from '../../engine/model/definition';
import { CODE_PAGES } from './code-pages';
import { TextInput } from './inputs';
import { PropertyForm } from './property-form';

const DELIMITED = [
  'delimiters',
  'delimitersAsOne',
  'mergeDelimiters',
  'quote',
  'escape',
  'keepEscape',
  'rowDelimiter',
  'header',
];
const FIXED = [
  'nullCharacter',
  'nullCharacterType',
  'repeatNull',
  'lineSequential',
  'bytesBetweenRecords',
  'stripTrailingBlanks',
];

interface FileFormatFormProps {
  format: FileFormat | undefined;
  onChange(format: FileFormat): void;
}

export function FileFormatForm({ format = fileFormatSchema.parse({}), onChange }: FileFormatFormProps): ReactNode {
  const delimiters = (
    <TextInput
      label="Delimiters"
      value={format.delimiters.replaceAll('\t', '\\t')}
      onChange={(text) => onChange({ ...format, delimiters: text.replaceAll('\\t', '\t') })}
    />
  );
  return (
    <PropertyForm
      schema={fileFormatSchema}
      value={format}
      only={['delimited', ...(format.delimited ? DELIMITED : FIXED), 'skipRows', 'codePage']}
      hints={{
        delimited: { label: 'Delimited, and not of fixed width' },
        delimiters: { label: 'Delimiters (\\t for a tab)', control: delimiters },
        delimitersAsOne: { label: 'The characters make one delimiter together' },
        mergeDelimiters: { label: 'Treat consecutive delimiters as one' },
        quote: { label: 'Optional quotes' },
        escape: { label: 'Escape character' },
        keepEscape: { label: 'Keep the escape character in the data' },
        rowDelimiter: { label: 'Row delimiter code (0 for lines)' },
        header: { label: 'The first row names the columns' },
        repeatNull: { label: 'Repeat the null character' },
        skipRows: { label: 'Initial rows to skip' },
        codePage: { suggestions: CODE_PAGES },
      }}
      onChange={(change) => onChange({ ...format, ...change })}
    />
  );
}
