import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError } from '../core/input-error'
import { areaOf, createFilm } from '../core/render/film'
import { temporaryFolder } from '../testing/temporary-folder'
import { openFilmFile, readFilmFile, readFilmHeader, writeFilmFile } from './film-file'

const FROZEN = Buffer.concat([
  Buffer.from(
    '{"format":"orbray-film","version":1,"width":33,"height":1,"channels":6,"tiles":1,"fields":{"part":2}}\n',
  ),
  Buffer.from('01000000' + '03000000' + '0000803e0000003f000000400000803f0000003e00004040' + '10f13f6b', 'hex'),
])

function fileOf(bytes) {
  const path = join(temporaryFolder(), 'a.film')
  writeFileSync(path, bytes)
  return path
}

test('a file of version 1 opens, and is what is written today', async () => {
  const path = fileOf(FROZEN)
  const { film, fields } = await readFilmFile(path)
  const data = Float32Array.of(0.25, 0.5, 2, 1, 0.125, 3)
  expect(film).toEqual({ width: 33, height: 1, tiles: [{ x: 32, y: 0, width: 1, height: 1, samples: 3, data }] })
  expect(fields).toEqual({ part: 2 })
  expect(await readFilmHeader(path)).toMatchObject({ width: 33, tiles: 1, fields })
  await writeFilmFile(path, film, fields)
  expect(readFileSync(path)).toEqual(FROZEN)
})

test.each([0, 7, 200])('%i tiles of a film come back exactly, traced or not', async (count) => {
  const whole = createFilm(500, 420)
  const tiles = whole.tiles.slice(whole.tiles.length - count).map((tile, index) => {
    const data = new Float32Array(6 * areaOf(tile)).map((_, at) => Math.sin(at + index))
    return index % 9 === 4 ? tile : { ...tile, samples: index + 1, data }
  })
  const path = fileOf('')
  await writeFilmFile(path, { ...whole, tiles })
  const digest = (tile) => ({ ...tile, data: tile.data && Buffer.from(tile.data.buffer).toString('base64') })
  expect((await readFilmFile(path)).film.tiles.map(digest)).toEqual(tiles.map(digest))
  const inRows = tiles.map((tile) => (tile.y === 384 || tile.y === 416 ? tile : { ...tile, data: undefined }))
  expect((await (await openFilmFile(path)).readRows(415, 417)).tiles.map(digest)).toEqual(inRows.map(digest))
})

test('any changed byte, cut or addition is refused', async () => {
  const path = fileOf('')
  const place = fc.nat(FROZEN.length - 1)
  const faults = fc.oneof(
    fc
      .tuple(place, fc.integer({ min: 1, max: 255 }))
      .map(([at, bits]) => FROZEN.map((byte, i) => (i === at ? byte ^ bits : byte))),
    place.map((length) => FROZEN.subarray(0, length)),
    fc.constant(Buffer.concat([FROZEN, Buffer.of(0)])),
  )
  const isRefused = async (bytes) => {
    writeFileSync(path, bytes)
    await expect(readFilmFile(path)).rejects.toBeInstanceOf(InputError)
    await expect(openFilmFile(path)).rejects.toBeInstanceOf(InputError)
  }
  await fc.assert(fc.asyncProperty(faults, isRefused), { seed: 1, numRuns: 300 })
})

test('a newer file says to upgrade', async () => {
  await expect(readFilmFile(fileOf('{"format":"orbray-film","version":2}\n'))).rejects.toThrow(/a\.film: .*upgrade/)
})
