import { isWorkbook } from '../connectors/file/layout';

/** The name of a source's copy of its file. A session looks for `.csv`, and only its ending marks a workbook. */
export const keptName = (source: string, file: string): string => `${source}.${isWorkbook(file) ? 'xlsx' : 'csv'}`;
