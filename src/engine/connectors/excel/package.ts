import { closeSync, fstatSync, openSync, readSync } from 'node:fs';
import { createRequire } from 'node:module';
import type * as Minizlib from 'minizlib';
import type * as Saxes from 'saxes';
import { describeError, PortsideError } from '../../model/error';
import { misfit, unreadable } from '../file/file-errors';

/** A chunk inflates to at most a thousand times its size. */
const CHUNK_BYTES = 1 << 13;
const DIRECTORY_END = Buffer.from('PK\x05\x06', 'latin1');
const LONGEST_TRAILER = 22 + 0xffff;
const ZIP64 = 0xffffffff;

interface Part {
  isDeflated: boolean;
  packedSize: number;
  size: number;
  offset: number;
}

export interface ElementListener {
  open?(attributes: Record<string, string>): void;
  /** Its own, and not that of the elements inside it. */
  text?(text: string): void;
  close?(): void;
}

/** By an element's name, without its namespace's prefix. */
export type XmlListener = Record<string, ElementListener>;

/** A session cannot wait for an import, and most never need these. */
const load = createRequire(import.meta.url);

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** The XML parts in a workbook's zip file. They are read out of order, which takes the file's directory. */
export class Package {
  /** Bytes read so far of the latest part. */
  position = 0;
  private readonly descriptor: number;
  private readonly parts = new Map<string, Part>();

  constructor(readonly path: string) {
    try {
      this.descriptor = openSync(path, 'r');
    } catch (error) {
      throw unreadable(path, 'a workbook', error);
    }
    try {
      this.readDirectory();
    } catch (error) {
      this.close();
      throw this.damaged(error);
    }
  }

  sizeOf(name: string): number | undefined {
    return this.parts.get(name.toLowerCase())?.size;
  }

  /** Parses a part, and pauses after each chunk. */
  stream(name: string, listener: XmlListener): Generator<void> {
    const parser = new (load('saxes') as typeof Saxes).SaxesParser({ position: false });
    // Comparing names takes long, so each tag's is looked up once. Listeners of one shape are quicker to call.
    const byName = new Map(
      Object.entries(listener).map(([tag, { open, text, close }]) => [tag, { open, text, close }]),
    );
    const around: (ElementListener | undefined)[] = [];
    let current: ElementListener | undefined;
    parser.on('opentag', (tag) => {
      around.push(current);
      current = byName.get(tag.name) ?? byName.get(localName(tag.name));
      current?.open?.(tag.attributes as Record<string, string>);
    });
    parser.on('closetag', () => {
      current?.close?.();
      current = around.pop();
    });
    for (const event of ['text', 'cdata'] as const) parser.on(event, (text) => current?.text?.(text));
    const decoder = new TextDecoder('utf-8', { fatal: true });
    return this.chunks(
      name,
      (bytes) => parser.write(decoder.decode(bytes, { stream: true })),
      () => parser.close(),
    );
  }

  /** Hands over a part's bytes. */
  scan(name: string, take: (bytes: Buffer) => void): void {
    Array.from(this.chunks(name, take));
  }

  parse(name: string, listener: XmlListener): void {
    Array.from(this.stream(name, listener));
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private *chunks(name: string, take: (bytes: Buffer) => void, end?: () => void): Generator<void> {
    try {
      const part = this.parts.get(name.toLowerCase());
      if (!part) throw new Error(`it has no ${name}`);
      const inflater = new (load('minizlib') as typeof Minizlib).InflateRaw({}).on('data', take);
      const header = this.read(part.offset, 30);
      const start = part.offset + header.length + header.readUInt16LE(26) + header.readUInt16LE(28);
      for (let done = 0; done < part.packedSize; done += CHUNK_BYTES) {
        const chunk = this.read(start + done, Math.min(CHUNK_BYTES, part.packedSize - done));
        if (part.isDeflated) inflater[done + CHUNK_BYTES < part.packedSize ? 'write' : 'end'](chunk);
        else take(chunk);
        this.position = done + chunk.length;
        yield;
      }
      end?.();
    } catch (error) {
      throw this.damaged(error);
    }
  }

  private damaged(error: unknown): PortsideError {
    if (error instanceof PortsideError) return error;
    const cause = describeError(error).message.replace(/\.$/, '');
    return misfit(
      this.path,
      undefined,
      `the workbook cannot be read: ${cause}. Save it again as .xlsx, with no password. If it is text, such as CSV, end its name in .csv.`,
    );
  }

  private readDirectory(): void {
    const { size } = fstatSync(this.descriptor);
    const tail = this.read(Math.max(size - LONGEST_TRAILER, 0), Math.min(size, LONGEST_TRAILER));
    const end = tail.lastIndexOf(DIRECTORY_END);
    if (end < 0) throw new Error('it is not an .xlsx file, or is cut short');
    const [length, offset] = [tail.readUInt32LE(end + 12), tail.readUInt32LE(end + 16)];
    if (offset + length > size) throw new Error('it is damaged, or larger than 4 GB');
    const directory = this.read(offset, length);
    for (let at = 0; at < length; ) {
      const [nameLength, extraLength, commentLength] = [28, 30, 32].map((field) => directory.readUInt16LE(at + field));
      const extra = at + 46 + nameLength;
      // Some writers move even small sizes to the zip64 field, where they stand in this order.
      let wide = directory.indexOf('\x01\0', extra, 'latin1') - 4;
      const [partSize, packedSize, partOffset] = [24, 20, 42].map((field) => {
        if (directory.readUInt32LE(at + field) !== ZIP64) return directory.readUInt32LE(at + field);
        wide += 8;
        return Number(directory.readBigUInt64LE(wide));
      });
      const isDeflated = directory.readUInt16LE(at + 10) !== 0;
      const name = directory.toString('utf8', at + 46, extra).toLowerCase();
      this.parts.set(name, { isDeflated, size: partSize, packedSize, offset: partOffset });
      at = extra + extraLength + commentLength;
    }
  }

  private read(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    if (readSync(this.descriptor, bytes, 0, length, position) < length) throw new Error('it is cut short');
    return bytes;
  }
}
