import type { Column, FileFormat, Source } from '../../model/definition';

export type Content = 'text' | 'number' | 'date';

/** What the user has settled about a file. The rest is proposed. */
export interface Reading {
  delimiter?: string;
  quote?: FileFormat['quote'];
  codePage?: string;
  sheet?: string;
  /** Rows above the header, or above the data. */
  skipRows?: number;
  header?: boolean;
  decimal?: Source['decimalSeparator'];
  /** By column. The one under the empty name is for every column whose values fit it. */
  dateFormats?: Record<string, string>;
  types?: Record<string, Content>;
}

/** Something that the file can be read in two ways, and the readings that settle it. */
export interface Doubt {
  /** Names the line and the value. */
  message: string;
  choices: { label: string; reading: Reading }[];
}

export interface Findings {
  doubts: Doubt[];
  /** What was decided that the user may not expect. */
  notes: string[];
}

export interface FileProposal extends Findings {
  /** It follows the first choice of each doubt. */
  source: Source;
  /** For each of the source's columns, that of a table to hold it. */
  tableColumns: Column[];
  /** The first rows, as the file spells them. */
  rows: { line: number; cells: (string | null)[] }[];
  rowCount: number;
  /** Rows above the header, or above the data. */
  titleRows: number;
  /** Those of a workbook that are not hidden. */
  sheets?: string[];
}
