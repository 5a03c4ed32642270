import { randomUUID } from 'node:crypto'
import { constants, mkdir, open, rm, type FileHandle } from 'node:fs/promises'
import { join } from 'node:path'
import QuickLRU from 'quick-lru'
import type { Size } from '../../core/render/film'
import { rowsOfBand, type Picture } from './picture'

const PIXEL_BYTES = 16

/** Keeps the bands of the last few pictures that were slow to make, on disk and for as long as the app runs. */
export class PictureCache {
  /** This holds up to twice its size. */
  private readonly kept = new QuickLRU<string, { path: string; tops: Set<number> }>({
    maxSize: 2,
    onEviction(_key, { path, tops }) {
      tops.clear()
      rm(path, { force: true }).catch(() => {})
    },
  })
  private readonly emptied: Promise<unknown>

  constructor(private readonly folder: string) {
    this.emptied = this.clear()
  }

  /** `make` is called only if a band is missing. A cache that cannot be written or read just costs time. */
  picture(key: string, { width, height }: Size, make: () => Promise<Picture>): Picture {
    if (!this.kept.has(key)) this.kept.set(key, { path: join(this.folder, randomUUID()), tops: new Set() })
    const { path, tops } = this.kept.get(key)!
    let source: Promise<Picture> | undefined
    const read = async (top: number) => {
      const colors = new Float32Array(4 * width * rowsOfBand({ width, height }, top))
      const { bytesRead } = await withFile(path, 'r', (file) =>
        file.read(colors, 0, colors.byteLength, PIXEL_BYTES * width * top),
      )
      return bytesRead === colors.byteLength ? colors : undefined
    }
    const write = async (top: number, colors: Float32Array) => {
      await this.emptied
      await mkdir(this.folder, { recursive: true })
      const { bytesWritten } = await withFile(path, constants.O_WRONLY | constants.O_CREAT, (file) =>
        file.write(new Uint8Array(colors.buffer), 0, colors.byteLength, PIXEL_BYTES * width * top),
      )
      if (bytesWritten === colors.byteLength) tops.add(top)
    }
    return {
      width,
      height,
      band: async (top) => {
        const cached = tops.has(top) && (await read(top).catch(() => undefined))
        if (cached) return cached
        const colors = await (await (source ??= make())).band(top)
        if (this.kept.peek(key)?.tops === tops) await write(top, colors).catch(() => {})
        return colors
      },
    }
  }

  clear(): Promise<void> {
    return rm(this.folder, { recursive: true, force: true }).catch(() => {})
  }
}

async function withFile<Value>(path: string, flags: string | number, act: (file: FileHandle) => Promise<Value>) {
  const file = await open(path, flags)
  return act(file).finally(() => file.close())
}
