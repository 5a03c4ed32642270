import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../testing/temporary-folder'
import { Assets } from './assets'

test('a copy lasts as long as something holds it', async () => {
  const folder = temporaryFolder()
  const [pool, holder, image] = ['pool', 'holder', 'sky.hdr'].map((name) => join(folder, name))
  const assets = new Assets(pool)
  mkdirSync(holder)
  for (const content of ['first', 'the second']) {
    writeFileSync(image, content)
    await assets.keep(await assets.take([image, join(folder, 'missing.hdr')]), holder)
  }
  await assets.sweep()
  expect(readdirSync(pool).map((hash) => readFileSync(join(pool, hash, 'sky.hdr'), 'utf8'))).toEqual(['the second'])
  rmSync(holder, { recursive: true })
  await assets.sweep()
  expect(readdirSync(pool)).toEqual([])
})
