import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { readSceneFile } from './scene-file'

const FROZEN = join(import.meta.dirname, '../testing/frozen')

test.each(readdirSync(join(FROZEN, 'scenes-1')))('%s, of version 1, opens with every field known', async (name) => {
  const { scene, warnings, text } = await readSceneFile(join(FROZEN, 'scenes-1', name))
  expect(warnings).toEqual([])
  expect({ format: 'orbray', version: 1, ...scene }).toMatchObject(JSON.parse(text))
})

test('the fields that a file of version 1 leaves out keep their defaults', async () => {
  expect((await readSceneFile(join(FROZEN, 'scene-defaults-1.orbray'))).scene).toMatchObject({
    camera: { up: [0, 1, 0], aperture: 0 },
    sky: { type: 'gradient', bottom: [1, 1, 1], top: [0.5, 0.7, 1] },
    render: { width: 1280, height: 720, samples: 128, seed: 0, maxDepth: 50 },
    finish: { exposure: 0, viewTransform: 'srgb', denoise: false },
    materials: [{ fuzz: 0 }, { type: 'glass', ior: 1.5, fresnel: 'schlick' }, { strength: 1 }],
    spheres: [],
  })
})
