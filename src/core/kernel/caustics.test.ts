import { describe, expect, test } from 'vitest'
import { chiSquareSigmas } from '../../testing/chi-square'
import { ball, sceneOf, seededRandom } from '../../testing/scenes'
import { kernelOf, mean, probe, seenDifference, trace, withoutAlpha } from '../../testing/tracing'
import { builtInEnvironment } from '../environment/built-in'
import { directionAt } from '../environment/map'
import { sunOf } from '../render/sun'
import { dot } from '../vector'

const NIGHT = { type: 'solid', color: [0, 0, 0] }
const GROUND = ball([0, -1000, 0], 1000, 'ground')
const materialsWith = (strength) => [
  { id: 'ground', type: 'lambertian', color: [0.5, 0.5, 0.5] },
  { id: 'glass', type: 'glass', fresnel: 'exact' },
  { id: 'air', type: 'glass', ior: 1 / 1.5 },
  { id: 'amber', type: 'glass', tint: [0.9, 0.6, 0.3] },
  { id: 'flint', type: 'glass', ior: 1.7, abbe: 8 },
  { id: 'frosted', type: 'glass', frost: 0.4, tint: [0.9, 0.6, 0.3] },
  { id: 'soap', type: 'glass', ior: 1, film: 400 },
  { id: 'mirror', type: 'metal', color: [0.9, 0.7, 0.3] },
  { id: 'glaze', type: 'lambertian', color: [0.1, 0.1, 0.1], coat: 1 },
  { id: 'lamp', type: 'light', color: [1, 1, 1], strength },
]
const brightness = (colors) => mean(withoutAlpha(colors))

describe('aiming through a lens follows the density that scattering is weighed against', () => {
  const lens = ball([0, 2, 0], 1, 'glass')
  const others = [-3, 3, 5, 7, 9].map((z) => ball([2, 1, z], 0.7, 'glass'))
  const [above, below] = [ball([2, 7, 1], 1.2, 'lamp'), ball([5, -4, 1], 1.5, 'lamp')]

  test.each([
    ['through', 0b0, [lens, above]],
    ['through, in a ring', 0b0, [lens, ball([0.2, 7, 0], 1, 'lamp')]],
    ['through, among other lenses and lamps', 0b0, [lens, above, below, ...others]],
    ['through a shell', 0b0, [lens, above, ball([0, 2, 0], -0.6, 'glass')]],
    ['by the rainbow', 0b10, [lens, ball([1, -6, 0.5], 1, 'lamp')]],
    ['off a mirror', 0b1, [{ ...lens, material: 'mirror' }, below]],
  ])('%s', (_, reflections, spheres) => {
    const kernel = kernelOf(sceneOf({ materials: materialsWith(1), spheres }))
    const lamps = spheres.flatMap(({ material }, index) => (material === 'lamp' ? [index] : []))
    const density = (...direction) =>
      lamps.reduce((sum, lamp) => sum + kernel.wasm.probeCausticDensity(lamp, 0, reflections, ...direction), 0)
    // The cells are squares of x and z, over the lens's half angle of 30°. The last takes all else.
    const [side, steps, count] = [20, 400, 40_000]
    const [observed, expected] = [0, 0].map(() => new Float64Array(side * side + 1))
    const cellOf = (x, z) =>
      Math.hypot(x, z) < 0.5 ? Math.floor((x + 0.5) * side) * side + Math.floor((z + 0.5) * side) : side * side
    const random = seededRandom(4)
    let agreeing = 0
    for (let i = 0; i < count; i++) {
      const [x, y, z, reported] = probe(
        kernel,
        'probeCausticAim',
        1,
        reflections,
        random(),
        random(),
        random(),
        random(),
      )
      const cell = reported > 0 ? cellOf(x, z) : side * side
      observed[cell]++
      if (cell < side * side && Math.abs(density(x, y, z) / reported - 1) < 0.01) agreeing++
    }
    // The density has a pole on the axis, which rings of points sum well. Its edges are steep, and need finer steps.
    const weigh = (ring, spoke) => {
      const [sine, azimuth] = [(0.5 * ring) / steps, (2 * Math.PI * spoke) / steps]
      const [x, cosine, z] = [sine * Math.cos(azimuth), Math.sqrt(1 - sine ** 2), sine * Math.sin(azimuth)]
      return [cellOf(x, z), (count * density(x, cosine, z) * Math.PI * sine) / cosine / steps ** 2]
    }
    for (let ring = 0; ring < steps; ring++) {
      for (let spoke = 0; spoke < steps; spoke++) {
        if ([0, 1, 2, 3].every((corner) => weigh(ring + (corner & 1), spoke + (corner >> 1))[1] === 0)) continue
        for (let part = 0; part < 64; part++) {
          const [cell, share] = weigh(ring + ((part & 7) + random()) / 8, spoke + ((part >> 3) + random()) / 8)
          expected[cell] += share / 64
        }
      }
    }
    expected[side * side] = Math.max(0, count - expected.reduce((sum, value) => sum + value))
    const aimed = count - observed[side * side]
    expect(aimed).toBeGreaterThan(1000)
    expect(agreeing / aimed).toBeGreaterThan(0.98)
    expect(chiSquareSigmas(observed, expected)).toBeLessThan(4)
  })
})

/** The ground beside and below a ball at the origin, without the ball. */
const ON_SHADOW = { position: [1.4, 0.35, 0.01], target: [1.4, 0, 0], verticalFov: 140 }
const marble = (material, radius = 1) => ball([0, 1.1, 0], radius, material)
const random = seededRandom(8)
const beads = Array.from({ length: 300 }, () => ball([-3 * random(), 1 + 2 * random(), 4 * random() - 2], 0.1, 'glass'))
const LENSES = [
  { name: 'solid glass', lenses: [marble('glass')] },
  { name: 'tinted glass', lenses: [marble('amber')] },
  { name: 'a cavity', lenses: [marble('amber'), marble('amber', -0.8)] },
  { name: 'a bubble in glass', lenses: [marble('glass'), marble('air', 0.4)] },
  { name: 'glass that disperses', lenses: [marble('flint')] },
  { name: 'soap bubbles', lenses: [marble('soap'), ball([-2, 3, 0], 0.8, 'soap')] },
  { name: 'a mirror and a glaze', lenses: [ball([3.2, 1, 0], 1, 'mirror'), ball([1.4, 1, -2], 1, 'glaze')] },
]

describe('aimed caustics converge to the picture that chance alone gives', () => {
  const lamps = [ball([-5, 6, 0], 1.3, 'lamp'), ball([-5, 3, 3], 0.9, 'lamp')]
  test.each([
    ...LENSES,
    { name: 'fused glass', lenses: [marble('amber'), ball([0, 1.1, 0.7], 0.8, 'amber')], render: { fuseGlass: true } },
    { name: 'frosted glass', lenses: [marble('frosted')] },
    { name: 'a lamp in a frosted globe', lenses: [marble('frosted'), marble('lamp', 0.4)] },
    { name: 'too little depth for the rainbow', lenses: [marble('glass')], render: { maxDepth: 4 } },
    { name: 'hundreds of beads', lenses: beads },
    { name: 'the sun', lenses: [marble('glass')], sky: { type: 'daylight', rotation: -35 } },
  ])('with $name', ({ lenses, sky, render }) => {
    const content = { sky: sky ?? NIGHT, spheres: [GROUND, ...lenses, ...(sky ? [] : lamps)] }
    const traced = (lightSampling, samples) =>
      trace(
        sceneOf({
          ...content,
          camera: ON_SHADOW,
          materials: materialsWith(20),
          render: { width: 4, height: 4, samples, lightSampling, ...render },
        }),
      )
    const [aimed, byChance] = [traced(true, 8192), traced(false, 65536)]
    expect(Math.abs(brightness(aimed) / brightness(byChance) - 1)).toBeLessThan(0.015)
    expect(seenDifference(aimed, byChance)).toBeLessThan(3)
  })
})

describe('a caustic is found', () => {
  const underLamp = (radius, lenses) =>
    sceneOf({
      sky: NIGHT,
      camera: ON_SHADOW,
      materials: materialsWith(20 / radius ** 2),
      spheres: [GROUND, ...lenses, ball([-5, 6, 0], radius, 'lamp')],
      render: { width: 4, height: 4, samples: 8192 },
    })

  test.each(LENSES)('with $name, however small the lamp', ({ lenses }) => {
    const black = lenses.map((lens) => ({ ...lens, material: 'ground', color: [0, 0, 0] }))
    const [tiny, small] = [0.003, 0.4].map(
      (radius) => brightness(trace(underLamp(radius, lenses))) - brightness(trace(underLamp(radius, black))),
    )
    // Chance never finds the tiny lamp, so it lacks the routes that are not aimed at.
    expect(Math.abs(tiny / small - 1)).toBeLessThan(0.1)
  })

  test.each([0, 130])('under a sun turned by %d°', (rotation) => {
    const [x, , z] = directionAt(55 - rotation, 0)
    const camera = { position: [1.3 * x, 0.2, 1.3 * z + 0.01], target: [1.3 * x, 0, 1.3 * z], verticalFov: 100 }
    const content = { camera, materials: materialsWith(1), spheres: [GROUND, marble('glass')] }
    const sky = { type: 'daylight', rotation, strength: 0.05 }
    const noise = (lightSampling) =>
      seenDifference(...[1, 2].map((seed) => trace(sceneOf({ ...content, sky, render: { seed, lightSampling } }))))
    expect(noise(true)).toBeLessThan(noise(false) / 2)
  })
})

test('a pixel with caustics does not depend on how its samples are divided', () => {
  const spheres = [GROUND, marble('flint'), ball([-5, 6, 0], 0.5, 'lamp')]
  const kernel = kernelOf(sceneOf({ sky: NIGHT, camera: ON_SHADOW, materials: materialsWith(50), spheres }))
  const tile = { x: 16, y: 8, width: 16, height: 16, samples: 0 }
  expect(kernel.trace({ ...tile, samples: 7, data: kernel.trace(tile, 7) }, 40)).toEqual(kernel.trace(tile, 40))
})

test('the sun is found in a sky that has one', () => {
  const { toward, size } = sunOf(builtInEnvironment('sunset'))
  expect(dot(toward, directionAt(-62, 11))).toBeCloseTo(1, 5)
  expect((Math.asin(size) * 180) / Math.PI).toBeCloseTo(4.6, 0)
  expect(sunOf(builtInEnvironment('studio'))).toBeUndefined()
})
