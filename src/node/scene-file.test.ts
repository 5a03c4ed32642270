import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { FORMAT_VERSION } from '../core/project/versions'
import { readSceneFile } from './scene-file'

const FROZEN = join(import.meta.dirname, '../testing/frozen')

// So a new migration fails here until the version that it reads, and the one that it makes, have frozen samples.
const VERSIONS = Array.from({ length: FORMAT_VERSION }, (_, index) => index + 1)

test.each(VERSIONS)('the frozen scenes of version %i open with every field known', async (version) => {
  const folder = join(FROZEN, `scenes-${version}`)
  expect(readdirSync(folder)).toContain('every-field.orbray')
  for (const name of readdirSync(folder)) {
    const { scene, warnings, text } = await readSceneFile(join(folder, name))
    expect(warnings).toEqual([])
    expect({ format: 'orbray', version, ...scene }).toMatchObject(JSON.parse(text))
  }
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
