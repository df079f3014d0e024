import * as fs from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PortsideError } from '../model/error';
import { WriteBehind } from './write-behind';

const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EFBIG: 'it would be larger than its disk allows',
  EACCES: 'it or its folder is read-only',
  EPERM: 'it is read-only, or open in another program',
  EBUSY: 'it is open in another program',
  EROFS: 'its disk is read-only',
  ENOTDIR: 'a part of its path is a file',
  EEXIST: 'a part of its path is a file',
};

/** Runs work on a file that is being written, and says plainly what went wrong. */
export function writing<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    if (error instanceof PortsideError) throw error;
    throw new PortsideError(
      code === 'ENOSPC' ? 'disk-full' : 'file-unwritable',
      `${path} cannot be written: ${CAUSES[code] ?? message}.`,
    );
  }
}

/** For a file that is made only if it does not exist. Loading `node:crypto` for this would slow each start. */
export const uniquePart = (): string => Math.random().toString(36).slice(2, 10);

export const isStaged = (path: string): boolean => /^\..*\.staged$/s.test(basename(path));

export function replaceFile(staged: string, path: string): void {
  fs.renameSync(staged, path);
  // Windows cannot open a folder, and needs no such step.
  if (process.platform === 'win32') return;
  const folder = fs.openSync(dirname(path), 'r');
  fs.fsyncSync(folder);
  fs.closeSync(folder);
}

/** A file that is written aside, and takes the place of the real one in a single step. */
export class StagedFile {
  readonly staged: string;
  size = 0;
  /** Its size at the last early commit, if there was one. */
  committedSize?: number;
  private readonly real: string;
  private descriptor?: number;
  private readonly behind: WriteBehind;

  /** `announce` hears of the staged file before it exists. */
  constructor(
    readonly path: string,
    append: boolean,
    announce: (staged: string) => void,
  ) {
    const old = writing(path, () => fs.statSync(path, { throwIfNoEntry: false }));
    if (old && !old.isFile())
      throw new PortsideError('file-unwritable', `${path} cannot be written: it is not a plain file.`);
    this.real = old ? fs.realpathSync(path) : path;
    this.staged = join(dirname(this.real), `.${basename(this.real).slice(0, 60)}.${uniquePart()}.staged`);
    this.behind = new WriteBehind(this.staged);
    announce(this.staged);
    writing(path, () => {
      fs.mkdirSync(dirname(this.real), { recursive: true });
      if (old) fs.accessSync(path, fs.constants.W_OK);
      if (old && append) fs.copyFileSync(path, this.staged, fs.constants.COPYFILE_FICLONE);
      else fs.writeFileSync(this.staged, '', { flag: 'wx' });
      if (old) fs.chmodSync(this.staged, old.mode);
    });
    this.size = old && append ? old.size : 0;
  }

  write(bytes: Uint8Array): void {
    this.use((descriptor) => {
      for (let done = 0; done < bytes.length; )
        done += fs.writeSync(descriptor, bytes, done, bytes.length - done, this.size + done);
      this.behind.wrote(bytes.length);
    });
    this.size += bytes.length;
  }

  /** Takes back what was written since it had that size. */
  cutTo(size: number): void {
    this.size = size;
    this.use((descriptor) => fs.ftruncateSync(descriptor, this.size));
  }

  sync(): void {
    this.use(fs.fsyncSync);
    this.close();
  }

  close(): void {
    if (this.descriptor !== undefined) fs.closeSync(this.descriptor);
    this.descriptor = undefined;
    void this.behind.close();
  }

  publish(): void {
    writing(this.path, () => replaceFile(this.staged, this.real));
  }

  discard(): void {
    this.close();
    fs.rmSync(this.staged, { force: true });
  }

  private use(work: (descriptor: number) => void): void {
    writing(this.path, () => {
      this.descriptor ??= fs.openSync(this.staged, 'r+');
      work(this.descriptor);
    });
  }
}
