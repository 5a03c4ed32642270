import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { constants, deflateRawSync, deflateSync } from 'node:zlib'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { InputError } from '../../core/input-error'
import { serializeScene } from '../../core/project/serialize'
import { sceneOf, THREE_BALLS } from '../../testing/scenes'
import { temporaryFolder } from '../../testing/temporary-folder'
import { readSceneFile } from '../scene-file'
import { encodePng, pngChunk } from './png'
import { sceneChunks } from './png-scene'

const scene = sceneOf({
  ...THREE_BALLS,
  spheres: [{ name: 'Bille ☃', center: [0, 1, 0], radius: 1, material: 'clay' }],
})
const text = Buffer.from(serializeScene(scene))

const pngWith = (...chunks) => buffer(encodePng({ width: 1, height: 1, bitDepth: 8 }, [new Uint8Array(4)], chunks))
const textChunk = (type, ...parts) => pngChunk(type, Buffer.concat([Buffer.from('Orbray scene\0'), ...parts]))

function open(bytes, folder = temporaryFolder()) {
  writeFileSync(join(folder, 'a.PNG'), bytes)
  return readSceneFile(join(folder, 'a.PNG'))
}

test('a scene comes back from its PNG, where a long one is in no text chunk and in no long chunk', async () => {
  const spheres = Array.from({ length: 50_000 }, (_, n) => ({
    ...scene.spheres[0],
    center: [1, 2, 3].map((k) => Math.sin(k * n)),
  }))
  const chunks = await sceneChunks({ ...scene, spheres })
  expect(chunks.map((chunk) => [chunk.toString('latin1', 4, 8), chunk.length < 1.1e6])).toEqual(
    Array(2).fill(['orSc', true]),
  )
  expect(serializeScene((await open(await pngWith(...chunks))).scene) === serializeScene({ ...scene, spheres })).toBe(
    true,
  )
})

test.each([1, 2])('the frozen sample of version %i opens', async (version) => {
  const frozen = await readSceneFile(
    join(import.meta.dirname, `../../testing/frozen/picture-with-scene-${version}.png`),
  )
  expect(frozen.scene.spheres).toEqual([{ name: 'Bille', center: [0, 0, 0], radius: 1, material: 'Clay' }])
})

test.each([
  ['tEXt', [text]],
  ['zTXt', [Buffer.of(0), deflateSync(text)]],
  ['iTXt', [Buffer.from('\0\0en\0Scene\0'), text]],
])('a scene that another program rewrote as %s opens', async (type, parts) => {
  expect((await open(await pngWith(textChunk(type, ...parts)))).scene).toEqual(scene)
})

test.each(['/home/me/skies/dusk.hdr', 'C:\\Users\\me\\dusk.hdr', '../me/dusk.hdr'])(
  'the folders of %s are left out',
  async (path) => {
    const opened = await open(
      await pngWith(...(await sceneChunks(sceneOf({ ...THREE_BALLS, sky: { type: 'image', path } })))),
    )
    expect(opened.scene.sky.path).toBe('dusk.hdr')
  },
)

test('each way of having no scene has its message', async () => {
  const png = await pngWith(...(await sceneChunks(scene)))
  await expect(open(await pngWith())).rejects.toThrow('a.PNG: the picture holds no scene')
  await expect(open(text)).rejects.toThrow('not a PNG picture')
  await expect(open(png.subarray(0, 100))).rejects.toThrow('cut short')
  await expect(open(png.with(100, png[100] ^ 1))).rejects.toThrow('the scene inside the picture is damaged')
})

test('a scene that unpacks to 20 GB is refused by its size', async () => {
  const megabyte = deflateRawSync(Buffer.alloc(1e6, ' '), { finishFlush: constants.Z_FULL_FLUSH })
  const bomb = textChunk('zTXt', Buffer.of(0, 0x78, 0x9c), Buffer.concat(Array(20_000).fill(megabyte)))
  await expect(open(await pngWith(bomb))).rejects.toThrow('over the limit of 400 MB')
}, 30_000)

test('a mutated PNG gives a scene or a clear error', async () => {
  const folder = temporaryFolder()
  const [chunk] = await sceneChunks(scene)
  const changes = fc.array(fc.tuple(fc.nat(), fc.nat(255)), { maxLength: 3 })
  const mutation = fc.tuple(changes, fc.option(fc.nat(), { freq: 2 }))
  const mutate = (bytes, [edits, cut]) => {
    const copy = Buffer.from(bytes)
    for (const [at, value] of edits) copy[at % copy.length] = value
    return cut === null ? copy : copy.subarray(0, cut % copy.length)
  }
  // The inner two get a right checksum, so that the damage reaches the code behind it.
  const layers = [
    async (how) => mutate(await pngWith(chunk), how),
    (how) => pngWith(pngChunk('orSc', mutate(chunk.subarray(8, -4), how))),
    (how) => pngWith(textChunk('zTXt', Buffer.of(0), deflateSync(mutate(text, how)))),
  ]
  const property = fc.asyncProperty(fc.constantFrom(...layers), mutation, async (layer, how) => {
    const outcome = await open(await layer(how), folder).catch((error) => error)
    if (!(outcome instanceof InputError)) expect(outcome).toHaveProperty('scene.spheres')
    else expect(outcome.message).toMatch(/a\.PNG: (?!.*(out of range|undefined|Z_))/)
  })
  await fc.assert(property, { seed: 5, numRuns: 400 })
})
