import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { temporaryFolder } from '../testing/temporary-folder'
import { GalleryStore } from './gallery-store'

/** Frozen: every later Orbray must read it. */
const VERSION_1 = `{
  "format": "orbray-gallery-entry",
  "version": 1,
  "name": "Marbles",
  "finishedAt": "2026-03-01T10:20:30.000Z",
  "seconds": 2.5,
  "width": 64,
  "height": 36,
  "samples": 8
}`
const FACTS = {
  name: 'Marbles',
  finishedAt: '2026-03-01T10:20:30.000Z',
  seconds: 2.5,
  width: 64,
  height: 36,
  samples: 8,
}
const FILES = { 'picture.png': 'picture', 'thumbnail.png': 'thumbnail', 'scene.orbray': 'scene' }

function writeEntry(folder: string, text: string): void {
  mkdirSync(folder)
  for (const [name, content] of Object.entries({ ...FILES, 'entry.json': text }))
    writeFileSync(join(folder, name), content)
}

test('a gallery that has no folder yet is empty', async () => {
  expect(await new GalleryStore(join(temporaryFolder(), 'gallery')).list()).toEqual({ entries: [], faults: [] })
})

test('reads version 1', async () => {
  const folder = temporaryFolder()
  writeEntry(join(folder, 'old'), VERSION_1)
  expect(await new GalleryStore(folder).list()).toEqual({ entries: [{ id: 'old', ...FACTS }], faults: [] })
})

test('lists newest first, and keeps names out of paths', async () => {
  const store = new GalleryStore(temporaryFolder())
  const newer = await store.add({ ...FACTS, name: '../../x', finishedAt: '2026-03-01T10:20:30.500Z' }, FILES)
  const older = await store.add(FACTS, FILES)
  expect((await store.list()).entries).toEqual([newer, older])
  await expect(store.remove('..')).rejects.toThrow('no such picture')
})

test.each([
  ['', 'the file is empty'],
  ['[]', 'this is not a gallery entry'],
  [VERSION_1.replace('64', '"wide"'), 'width: is missing or damaged'],
  [VERSION_1.replace('03-01', '13-01'), 'finishedAt: is missing or damaged'],
  [VERSION_1.replace('"version": 1', '"version": 2'), 'upgrade Orbray'],
])('a damaged entry is named, left alone and costs no other (%#)', async (text, cause) => {
  const folder = temporaryFolder()
  const store = new GalleryStore(folder)
  const sound = await store.add(FACTS, FILES)
  writeEntry(join(folder, 'damaged'), text)
  expect(await store.list()).toEqual({ entries: [sound], faults: [expect.stringContaining(cause)] })
  expect(existsSync(store.imagePath('damaged', 'picture.png'))).toBe(true)
})

test('an entry whose picture has gone is a fault', async () => {
  const store = new GalleryStore(temporaryFolder())
  rmSync(store.imagePath((await store.add(FACTS, FILES)).id, 'picture.png'))
  expect(await store.list()).toEqual({ entries: [], faults: [expect.stringContaining('picture.png: cannot be read')] })
})

test('a gallery that cannot be written says why', async () => {
  const file = join(temporaryFolder(), 'gallery')
  writeFileSync(file, '')
  await expect(new GalleryStore(file).add(FACTS, FILES)).rejects.toThrow(
    'the picture cannot be stored: not a directory',
  )
})
