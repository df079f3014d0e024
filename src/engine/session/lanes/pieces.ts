import { lineStart } from '../../connectors/file/splitter';

const MOST_BYTES = 2 ** 20;
const FEWEST_PIECES = 64;

export const [FREE, KEPT, BUSY, DONE] = [0, 1, 2, 3];

/** Plain data, which the session and its lanes share. */
export interface Board {
  path: string;
  pieceBytes: number;
  lanes: number;
  /** For each piece: FREE, KEPT by the session, or BUSY or DONE in a lane. */
  states: Int32Array;
  /** The piece that the session has come to. It is past the last when the session has ended. */
  cursor: Int32Array;
}

/** What a piece adds to the session. */
export interface PieceResult {
  piece: number;
  lines: number;
  /** What each of the group's reporters counted. */
  flows: number[][];
  /** By target. They are good until the session moves on from the piece. */
  outputs: Uint8Array[][];
}

export function newBoard(path: string, size: number, lanes: number): Board {
  const pieceBytes = Math.min(MOST_BYTES, Math.ceil(size / FEWEST_PIECES));
  const shared = (length: number): Int32Array => new Int32Array(new SharedArrayBuffer(length * 4));
  // The last piece is left out. It stays with the session, which alone meets the end of the file.
  return { path, pieceBytes, lanes, states: shared(Math.ceil(size / pieceBytes) - 1), cursor: shared(1) };
}

export const startOf = ({ path, pieceBytes, states }: Board, piece: number): number =>
  piece > states.length ? Number.POSITIVE_INFINITY : lineStart(path, piece * pieceBytes);
