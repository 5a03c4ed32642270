import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import type { EnvironmentMap } from '../../core/environment/map'
import { EnvironmentReducer } from '../../core/environment/reducer'
import { InputError } from '../../core/input-error'
import { temporaryFolder } from '../../testing/temporary-folder'
import { decodeExr } from './exr'
import { locateImage, nameImage } from './paths'
import { decodeRadiance } from './radiance'
import { readEnvironmentFile } from './read'

// src/testing/skies/make.sh wrote these with OpenImageIO.
const sample = (name: string) => join(import.meta.dirname, '../../testing/skies', name)
const [WIDTH, HEIGHT] = [72, 36]
const COLOURED = ['runs.hdr', 'half-zip.exr', 'float-zip.exr', 'half-piz.exr', 'half-dwa.exr', 'tiled.exr']

const colorAt = ({ width, pixels }: EnvironmentMap, x: number, y: number) =>
  [0, 1, 2].map((channel) => pixels[4 * (y * width + x) + channel])

/** The samples are red at the top left, green at the top right, blue at the bottom left and grey at the bottom right. */
function expectQuarters(map: EnvironmentMap) {
  expect([map.width, map.height]).toEqual([WIDTH, HEIGHT])
  const corners = [
    [0, 0],
    [WIDTH - 1, 0],
    [0, HEIGHT - 1],
    [WIDTH - 1, HEIGHT - 1],
  ]
  const wanted = [4, 0.25, 0.25, 0.25, 2, 0.25, 0.25, 0.25, 1, 0.5, 0.5, 0.5]
  corners.flatMap(([x, y]) => colorAt(map, x, y)).forEach((value, nth) => expect(value / wanted[nth]).toBeCloseTo(1, 1))
}

function written(name: string, bytes: Buffer | string): string {
  const path = join(temporaryFolder(), name)
  writeFileSync(path, bytes)
  return path
}

describe('reading', () => {
  test.each(COLOURED)('%s is the right way up and round', async (name) => {
    expectQuarters(await readEnvironmentFile(sample(name)))
  })

  test('a .hdr file may be flat, and may start at the bottom', async () => {
    const [dim, bright] = [Buffer.of(128, 64, 32, 128), Buffer.of(128, 64, 32, 131)]
    const rows = [dim, bright].flatMap((pixel) => Array<Buffer>(8).fill(pixel))
    for (const [sign, top] of [
      ['-', 0.5],
      ['+', 4],
    ] as const) {
      const header = Buffer.from(`#?RGBE\nFORMAT=32-bit_rle_rgbe\n\n${sign}Y 2 +X 8\n`)
      const map = await readEnvironmentFile(written('flat.hdr', Buffer.concat([header, ...rows])))
      expect(colorAt(map, 7, 0)).toEqual([top, top / 2, top / 4].map((value) => expect.closeTo(value, 5)))
    }
  })

  test('luminance alone is grey', async () => {
    const map = await readEnvironmentFile(sample('luminance.exr'))
    expect([colorAt(map, 0, 0), colorAt(map, WIDTH - 1, HEIGHT - 1)]).toEqual([
      [4, 4, 4],
      [0.5, 0.5, 0.5],
    ])
  })
})

describe('reducing', () => {
  test('keeps the light of a one-pixel sun, wherever it stands', () => {
    const [width, height] = [5000, 2500]
    const solidAngle = (y: number, columns: number, rows: number) =>
      (Math.cos((Math.PI * y) / rows) - Math.cos((Math.PI * (y + 1)) / rows)) / columns
    for (const [x, y] of [
      [0, 0],
      [1234, 777],
      [2, 2],
      [4999, 2499],
    ]) {
      const reducer = new EnvironmentReducer(width, height)
      reducer.addRow(x, y, Float32Array.of(1e5, 0, 0, 1))
      const { map } = reducer
      expect([map.width, map.height]).toEqual([2048, 1024])
      let light = 0
      for (let at = 0; at < map.pixels.length; at += 4)
        if (map.pixels[at]) light += map.pixels[at] * solidAngle(Math.floor(at / 4 / 2048), 2048, 1024)
      expect(light / (1e5 * solidAngle(y, width, height))).toBeCloseTo(1, 5)
    }
  })

  test('negative and undefined light is none, and infinite light is bright', () => {
    const reducer = new EnvironmentReducer(2, 1)
    reducer.addRow(0, 0, Float32Array.of(-1, NaN, Infinity, 1, -Infinity, 3e38, 2, 1))
    expect([...reducer.map.pixels]).toEqual([0, 0, 65_504, 0, 0, Math.fround(1e12), 2, 0])
  })
})

describe('bad files', () => {
  const hugeExr = () => {
    const bytes = readFileSync(sample('half-zip.exr'))
    const window = bytes.indexOf('dataWindow\0box2i\0') + 21
    for (const at of [8, 12]) bytes.writeInt32LE(999_999, window + at)
    return bytes
  }
  const cutShort = (name: string) => readFileSync(sample(name)).subarray(0, -2)

  const blanked = (name: string) => {
    const bytes = readFileSync(sample(name))
    return bytes.fill(0, bytes.length - 24, bytes.length - 8)
  }

  test.each([
    ['empty.hdr', '', 'not a Radiance (.hdr) or OpenEXR (.exr) image'],
    ['page.exr', '<html>', 'not a Radiance (.hdr) or OpenEXR (.exr) image'],
    ['huge.hdr', '#?RADIANCE\n\n-Y 900000 +X 900000\n', '900000 × 900000 pixels, over the limit'],
    ['hollow.hdr', '#?RADIANCE\n\n-Y 16384 +X 16384\n', 'cut short, in row 1'],
    ['huge.exr', hugeExr(), '1000000 × 1000000 pixels, over the limit'],
    ['short.hdr', cutShort('runs.hdr'), 'cut short, in row 36'],
    ['blanked.exr', blanked('half-piz.exr'), 'damaged or cut short'],
    ['short.exr', cutShort('half-piz.exr'), 'damaged or cut short'],
  ])('%s is refused by name', async (name, bytes, cause) => {
    const path = written(name, bytes)
    const error = await readEnvironmentFile(path).catch((fault) => fault)
    expect(error).toBeInstanceOf(InputError)
    expect(error.message).toContain(`${path}: `)
    expect(error.message).toContain(cause)
  })

  test.each(COLOURED)('a mutated %s gives a clear error or sound light', { timeout: 60_000 }, (name) => {
    const original = readFileSync(sample(name))
    const decode = name.endsWith('.hdr') ? decodeRadiance : decodeExr
    const change = fc.tuple(fc.nat(original.length - 1), fc.nat(255))
    const property = fc.property(fc.array(change, { minLength: 1, maxLength: 4 }), (changes) => {
      const bytes = Buffer.from(original)
      for (const [at, value] of changes) bytes[at] = value
      try {
        return decode(bytes).pixels.every((value) => value >= 0 && value < Infinity)
      } catch (error) {
        return error instanceof InputError
      }
    })
    fc.assert(property, { seed: 5, numRuns: 80 })
  })
})

test('a scene names its image by a relative path with forward slashes, and reads either slash', () => {
  const folder = temporaryFolder()
  const [scene, image] = [join(folder, 'scenes', 'a.orbray'), join(folder, 'my skies', 'b.hdr')]
  expect(nameImage(scene, image)).toBe('../my skies/b.hdr')
  for (const named of ['../my skies/b.hdr', '..\\my skies\\b.hdr', image]) expect(locateImage(scene, named)).toBe(image)
})
