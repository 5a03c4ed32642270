// A film on disk, bit for bit. The file holds, in little-endian order:
//   a line of JSON, the header;
//   for each tile, two uint32: its place among the whole film's tiles, and its samples;
//   for each tile that has samples, its data as float32;
//   the attachments, whose lengths the header lists;
//   the CRC-32 of all that.
import { open, type FileHandle } from 'node:fs/promises'
import { crc32 } from 'node:zlib'
import * as z from 'zod/mini'
import { areaOf, createFilm, TILE_CHANNELS, TILE_SIZE, type Film, type Tile } from '../core/render/film'
import { LIMITS } from '../core/scene/limits'
import { streamAtomically } from './atomic-file'
import { fileError } from './file-error'

const FORMAT = 'orbray-film'
const VERSION = 1
const MOST_HEADER_BYTES = 65536
/** About 3 MB at a time. */
const BATCH_TILES = 128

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
  { width, height, tiles }: Film,
  fields: FilmFields = {},
  attached?: Uint8Array[],
): Promise<void> {
  const frozen = tiles.map((tile) => ({ ...tile }))
  const traced = frozen.find((tile) => tile.data)
  const channels = traced ? traced.data!.length / areaOf(traced) : TILE_CHANNELS
  const attachments = attached?.map(({ length }) => length)
  const header = {
    format: FORMAT,
    version: VERSION,
    width,
    height,
    channels,
    tiles: frozen.length,
    fields,
    attachments,
  }
  const placeOf = ({ x, y }: Tile) => (y / TILE_SIZE) * Math.ceil(width / TILE_SIZE) + x / TILE_SIZE
  const table = Uint32Array.from(frozen.flatMap((tile) => [placeOf(tile), tile.samples]))

  function* chunks() {
    const start = Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), bytesOf(table)])
    let checksum = crc32(start)
    yield start
    for (const batch of [...batchesOf(frozen), attached ?? []]) {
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

/** The film has the tiles that were written, in their order. Its `channels` are 4 if it was denoised. */
export const readFilmFile = (
  path: string,
  channels = TILE_CHANNELS,
): Promise<{ film: Film; fields: FilmFields; attached: Uint8Array[] }> =>
  withFile(path, async (file) => {
    const { header, line } = await readHeader(file)
    const { width, height, fields, attachments = [] } = header
    if (header.channels !== channels || areaOf(header) > LIMITS.pixels) throw damaged()
    const blanks: (Tile | undefined)[] = [...createFilm(width, height).tiles]
    if (header.tiles > blanks.length) throw damaged()

    let [position, checksum] = [line.length, crc32(line)]
    const readInto = async (views: Uint8Array[]) => {
      const { bytesRead } = await file.readv(views, position)
      if (bytesRead < views.reduce((sum, view) => sum + view.length, 0)) throw new Error('the film is cut short')
      position += bytesRead
      for (const view of views) if (view.length > 0) checksum = crc32(view, checksum)
    }

    const table = new Uint32Array(2 * header.tiles)
    await readInto([bytesOf(table)])
    const tiles = Array.from({ length: header.tiles }, (_, index): Tile => {
      const [place, samples] = table.subarray(2 * index)
      const blank = blanks[place]
      if (!blank || samples > LIMITS.samples) throw damaged()
      blanks[place] = undefined
      return { ...blank, samples }
    })

    const traced = tiles.filter((tile) => tile.samples > 0)
    // Checked before the memory is taken, so that a small file cannot claim a large film.
    const lengths = [...traced.map((tile) => 4 * channels * areaOf(tile)), ...attachments]
    const size = lengths.reduce((sum, length) => sum + length, position + 4)
    const surplus = (await file.stat()).size - size
    if (surplus !== 0) throw surplus < 0 ? new Error('the film is cut short') : damaged()
    for (const tile of traced) tile.data = new Float32Array(channels * areaOf(tile))
    for (const batch of batchesOf(traced)) await readInto(batch)
    const attached = attachments.map((length) => new Uint8Array(length))
    for (const bytes of attached) await readInto([bytes])

    const [found, stored] = [checksum, new Uint32Array(1)]
    await readInto([bytesOf(stored)])
    if (stored[0] !== found) throw damaged()
    return { film: { width, height, tiles }, fields, attached }
  })

const damaged = () => new Error('the film is damaged')

async function withFile<Value>(path: string, read: (file: FileHandle) => Promise<Value>): Promise<Value> {
  try {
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
