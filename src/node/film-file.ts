// A film on disk, bit for bit. The file holds, in little-endian order:
//   a line of JSON, the header;
//   for each tile, two uint32: its place among the whole film's tiles, and its samples;
//   for each tile that has samples, its data as float32;
//   the attachments, whose lengths the header lists;
//   the CRC-32 of all that.
import { open, type FileHandle } from 'node:fs/promises'
import { crc32 } from 'node:zlib'
import * as z from 'zod/mini'
import {
  areaOf,
  createFilm,
  reachesRows,
  TILE_CHANNELS,
  TILE_SIZE,
  type Film,
  type FilmRows,
  type Tile,
} from '../core/render/film'
import { LIMITS } from '../core/scene/limits'
import { streamAtomically } from './atomic-file'
import { fileError } from './file-error'
import { sizeOfFile } from './user-file'

const FORMAT = 'orbray-film'
const VERSION = 1
const MOST_HEADER_BYTES = 65536
/** About 3 MB at a time. */
const BATCH_TILES = 128
const SLAB_PIXELS = 500_000
const CHECK_BYTES = 2 ** 22

/** What the writer of a film wants to remember beside it: a little JSON. */
export type FilmFields = Record<string, unknown>

const side = z.int().check(z.gte(1), z.lte(LIMITS.imageSide))
const stampSchema = z.object({ format: z.literal(FORMAT), version: z.int() })
const headerSchema = z.object({
  width: side,
  height: side,
  channels: z.int(),
  tiles: z.int().check(z.gte(0)),
  fields: z.record(z.string(), z.unknown()),
  attachments: z.optional(z.array(z.int().check(z.gte(0), z.lte(LIMITS.fileBytes)))),
})
export type FilmHeader = z.infer<typeof headerSchema>

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView) =>
  new Uint8Array(buffer, byteOffset, byteLength)

function* batchesOf(tiles: readonly Tile[]): Generator<Uint8Array[]> {
  const planes = tiles.flatMap(({ data }) => (data ? [bytesOf(data)] : []))
  for (let at = 0; at < planes.length; at += BATCH_TILES) yield planes.slice(at, at + BATCH_TILES)
}

/** Writes the film's tiles as they are now, so a render may go on meanwhile. */
export function writeFilmFile(
  path: string,
  film: Film,
  fields: FilmFields = {},
  attached?: Uint8Array[],
): Promise<void> {
  const tiles = film.tiles.map((tile) => ({ ...tile }))
  const attachments = attached?.map(({ length }) => length)
  return write(path, { ...film, tiles }, TILE_CHANNELS, { fields, attachments }, [...batchesOf(tiles), attached ?? []])
}

export async function writeFilmRows(path: string, film: FilmRows, channels: number): Promise<void> {
  const rows = TILE_SIZE * Math.ceil(SLAB_PIXELS / film.width / TILE_SIZE)
  async function* batches() {
    for (let top = 0; top < film.height; top += rows) yield* batchesOf((await film.readRows(top, top + rows)).tiles)
  }
  return write(path, await film.readRows(0, 0), channels, { fields: {} }, batches())
}

function write(
  path: string,
  { width, height, tiles }: Film,
  channels: number,
  rest: Pick<FilmHeader, 'fields' | 'attachments'>,
  batches: Iterable<Uint8Array[]> | AsyncIterable<Uint8Array[]>,
): Promise<void> {
  const header = { format: FORMAT, version: VERSION, width, height, channels, tiles: tiles.length, ...rest }
  const placeOf = ({ x, y }: Tile) => (y / TILE_SIZE) * Math.ceil(width / TILE_SIZE) + x / TILE_SIZE
  const table = Uint32Array.from(tiles.flatMap((tile) => [placeOf(tile), tile.samples]))

  async function* chunks() {
    const start = Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), bytesOf(table)])
    let checksum = crc32(start)
    yield start
    for await (const batch of batches) {
      const chunk = Buffer.concat(batch)
      checksum = crc32(chunk, checksum)
      yield chunk
    }
    yield bytesOf(Uint32Array.of(checksum))
  }
  return streamAtomically(path, chunks())
}

/** Reads the header alone, which is quick. */
export const readFilmHeader = (path: string): Promise<FilmHeader> =>
  withFile(path, async (file) => (await readHeader(file)).header)

/** The film has the tiles that were written, in their order. */
export const readFilmFile = (path: string): Promise<{ film: Film; fields: FilmFields; attached: Uint8Array[] }> =>
  withFile(path, async (file) => {
    const { header, tiles, reader } = await readLayout(file, TILE_CHANNELS)
    const { width, height, fields, attachments = [] } = header
    for (const tile of tiles) if (tile.samples > 0) tile.data = new Float32Array(TILE_CHANNELS * areaOf(tile))
    for (const batch of batchesOf(tiles)) await reader.read(batch)
    const attached = attachments.map((length) => new Uint8Array(length))
    for (const bytes of attached) await reader.read([bytes])
    await reader.verify()
    return { film: { width, height, tiles }, fields, attached }
  })

/** Checks the whole file, as `readFilmFile` does, but keeps none of its data. It must not change meanwhile. */
export const openFilmFile = (path: string, channels = TILE_CHANNELS): Promise<FilmRows> =>
  withFile(path, async (file) => {
    const { header, tiles, reader, checkedBytes } = await readLayout(file, channels)
    const { width, height } = header
    const starts = [reader.position]
    for (const tile of tiles) starts.push(starts.at(-1)! + storedBytes(tile, channels))
    const scratch = new Uint8Array(CHECK_BYTES)
    while (reader.position < checkedBytes) await reader.read([scratch.subarray(0, checkedBytes - reader.position)])
    await reader.verify()

    async function readTile(from: FileHandle, tile: Tile, start: number): Promise<Tile> {
      const data = new Float32Array(channels * areaOf(tile))
      await readExactly(from, [bytesOf(data)], start)
      return { ...tile, data }
    }
    const readRows = (top: number, bottom: number) =>
      withFile(path, async (reopened) => {
        const some = [...tiles]
        const wanted = [...tiles.keys()].filter(
          (index) => tiles[index].samples > 0 && reachesRows(tiles[index], top, bottom),
        )
        await Promise.all(
          wanted.map(async (index) => (some[index] = await readTile(reopened, tiles[index], starts[index]))),
        )
        return { width, height, tiles: some }
      })
    return { width, height, readRows }
  })

const storedBytes = (tile: Tile, channels: number) => (tile.samples > 0 ? 4 * channels * areaOf(tile) : 0)

/** Reads as far as the tiles' data. `checkedBytes` is the length of all that comes before the checksum. */
async function readLayout(file: FileHandle, channels: number) {
  const { header, line } = await readHeader(file)
  if (header.channels !== channels || areaOf(header) > LIMITS.pixels) throw damaged()
  const blanks: (Tile | undefined)[] = [...createFilm(header.width, header.height).tiles]
  if (header.tiles > blanks.length) throw damaged()

  const reader = new CheckedReader(file, line)
  const table = new Uint32Array(2 * header.tiles)
  await reader.read([bytesOf(table)])
  const tiles = Array.from({ length: header.tiles }, (_, index): Tile => {
    const [place, samples] = table.subarray(2 * index)
    const blank = blanks[place]
    if (!blank || samples > LIMITS.samples) throw damaged()
    blanks[place] = undefined
    return { ...blank, samples }
  })

  // Checked before any memory is taken, so that a small file cannot claim a large film.
  const lengths = [...tiles.map((tile) => storedBytes(tile, channels)), ...(header.attachments ?? [])]
  const checkedBytes = lengths.reduce((sum, length) => sum + length, reader.position)
  const surplus = (await file.stat()).size - checkedBytes - 4
  if (surplus !== 0) throw surplus < 0 ? cutShort() : damaged()
  return { header, tiles, reader, checkedBytes }
}

/** Reads on from the header's line, and keeps the checksum of all so far. */
class CheckedReader {
  position: number
  private checksum: number

  constructor(
    private readonly file: FileHandle,
    line: Buffer,
  ) {
    this.position = line.length
    this.checksum = crc32(line)
  }

  async read(views: Uint8Array[]): Promise<void> {
    this.position += await readExactly(this.file, views, this.position)
    for (const view of views) if (view.length > 0) this.checksum = crc32(view, this.checksum)
  }

  /** Compares it with the stored checksum, which must come next. */
  async verify(): Promise<void> {
    const stored = new Uint32Array(1)
    await readExactly(this.file, [bytesOf(stored)], this.position)
    if (stored[0] !== this.checksum) throw damaged()
  }
}

async function readExactly(file: FileHandle, views: Uint8Array[], position: number): Promise<number> {
  const { bytesRead } = await file.readv(views, position)
  if (bytesRead < views.reduce((sum, view) => sum + view.length, 0)) throw cutShort()
  return bytesRead
}

const cutShort = () => new Error('the film is cut short')
const damaged = () => new Error('the film is damaged')

async function withFile<Value>(path: string, read: (file: FileHandle) => Promise<Value>): Promise<Value> {
  try {
    await sizeOfFile(path)
    const file = await open(path)
    return await read(file).finally(() => file.close())
  } catch (error) {
    throw fileError(path, 'cannot be read', error)
  }
}

async function readHeader(file: FileHandle): Promise<{ header: FilmHeader; line: Buffer }> {
  const { buffer } = await file.read(Buffer.alloc(MOST_HEADER_BYTES), 0, MOST_HEADER_BYTES, 0)
  const line = buffer.subarray(0, buffer.indexOf('\n') + 1)
  const record = jsonOrNothing(line.toString())
  const stamp = stampSchema.safeParse(record)
  if (!stamp.success) throw new Error('it is not a film that Orbray wrote')
  if (stamp.data.version > VERSION) throw new Error('it is from a newer Orbray; upgrade Orbray to use it')
  const header = headerSchema.safeParse(record)
  if (!header.success) throw damaged()
  return { header: header.data, line }
}

function jsonOrNothing(text: string): unknown {
  try {
    return JSON.parse(text)
  } catch {
    return undefined
  }
}
