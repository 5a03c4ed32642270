import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test, vi } from 'vitest'
import { temporaryFolder } from '../../testing/temporary-folder'
import { PictureCache } from './picture-cache'

const SIZE = { width: 1, height: 33 }
const bandAt = (top) => new Float32Array(top === 0 ? 128 : 4).map((_, at) => top + at / 7)
const maker = () => vi.fn(async () => ({ ...SIZE, band: async (top) => bandAt(top) }))

async function expectBands(picture) {
  for (const top of [32, 0]) expect(await picture.band(top)).toEqual(bandAt(top))
}

test('a picture is made once, and only the last few are kept', async () => {
  const folder = join(temporaryFolder(), 'cache')
  const [cache, make] = [new PictureCache(folder), maker()]
  for (const key of 'aaa') await expectBands(cache.picture(key, SIZE, make))
  expect(make).toHaveBeenCalledTimes(1)
  for (const key of 'bcdea') await expectBands(cache.picture(key, SIZE, make))
  expect(make).toHaveBeenCalledTimes(6)
  await expect.poll(() => readdirSync(folder).length).toBeLessThanOrEqual(4)
})

test('a cache that cannot be written still gives the picture', async () => {
  const file = join(temporaryFolder(), 'file')
  writeFileSync(file, '')
  const cache = new PictureCache(join(file, 'cache'))
  for (const key of 'aa') await expectBands(cache.picture(key, SIZE, maker()))
})
