import { describe, expect, test } from 'vitest'
import { directionSigmas } from '../../testing/chi-square'
import { ball, sceneOf, seededRandom, THREE_BALLS } from '../../testing/scenes'
import { kernelOf, mean, probe, trace, withoutAlpha } from '../../testing/tracing'
import { ChangePacker, packScene, viewOf } from '../render/pack'
import { withOwnColor } from '../scene/own-color'
import { dot } from '../vector'

const FURNACE = { type: 'solid', color: [1, 1, 1] }

/** The red light along one ray toward the origin. */
function redFrom(position, materials, spheres, target = [0, 0, 0]) {
  const camera = { position, target, verticalFov: 0.001 }
  const colors = trace(
    sceneOf({ sky: FURNACE, camera, materials, spheres, render: { width: 8, height: 8, samples: 256 } }),
  )
  return mean(colors.filter((_, index) => index % 4 === 0))
}

describe('tinted glass', () => {
  // With an index of 1 nothing is reflected or bent head-on.
  const materials = [
    { id: 'it', type: 'glass', ior: 1, tint: [0.5, 1, 1], tintDistance: 2 },
    { id: 'air', type: 'glass', ior: 1 },
  ]
  const through = (...spheres) => redFrom([0, 0, 10], materials, spheres)

  test('keeps its tint to the power of the thickness', () => {
    expect(through(ball([0, 0, 0], 1))).toBeCloseTo(0.5, 4)
    expect(through(ball([0, 0, 0], 3))).toBeCloseTo(0.125, 4)
  })

  test('absorbs in the shell of a hollow sphere alone, however the hollow is made', () => {
    expect(through(ball([0, 0, 0], 3), ball([0, 0, 0], -2))).toBeCloseTo(0.5, 4)
    expect(through(ball([0, 0, 0], 3), ball([0, 0, 0], 2, 'air'))).toBeCloseTo(0.5, 4)
  })

  test('absorbs around a camera that is inside it', () => {
    expect(redFrom([0, 0, 1], materials, [ball([0, 0, 0], 3)])).toBeCloseTo(0.25, 4)
  })
})

test.each([
  [0.9, 0.5],
  [0.2, 0.7],
])('frosted glass met at a cosine of %d shows the visible GGX facets of slope %d', (cosIn, slope) => {
  const kernel = kernelOf(sceneOf())
  const random = seededRandom(6)
  const toEye = [-Math.sqrt(1 - cosIn ** 2), cosIn, 0]
  const unmasked = 2 / (1 + Math.sqrt(1 + slope ** 2 * (1 / cosIn ** 2 - 1)))
  const density = (facet) => {
    const share = slope ** 2 / (Math.PI * (facet[1] ** 2 * (slope ** 2 - 1) + 1) ** 2)
    return facet[1] > 0 ? (unmasked * share * Math.max(0, dot(toEye, facet))) / cosIn : 0
  }
  expect(directionSigmas(() => probe(kernel, 'probeFacet', cosIn, slope, random(), random()), density)).toBeLessThan(4)
})

test.each([
  { type: 'lambertian', color: [1, 1, 1] },
  { type: 'metal', color: [1, 1, 1], fuzz: 0.6 },
  { type: 'metal', color: [1, 1, 1], fuzz: 1 },
])('the density that weighs a sampled light is that of scattering: %j', (material) => {
  const kernel = kernelOf(sceneOf({ materials: [{ id: 'it', ...material }] }))
  const random = seededRandom(7)
  const scatter = () => probe(kernel, 'probeScatter', 0, 0.4, true, random(), random(), random())
  expect(directionSigmas(scatter, (direction) => kernel.wasm.probeDensity(0, 0.4, ...direction))).toBeLessThan(4)
})

test('a clear coat on black reflects 4% head-on', () => {
  const materials = [{ id: 'it', type: 'lambertian', color: [0, 0, 0], coat: 1 }]
  expect(redFrom([0, 0, 10], materials, [ball([0, 0, 0], 1)])).toBeCloseTo(0.04, 3)
})

test('a checker alternates its two colours in squares of its size', () => {
  const materials = [{ id: 'it', type: 'lambertian', color: [0.8, 0, 0], checkerColor: [0.4, 0, 0], checkerSize: 2 }]
  const at = ([x, z]) => redFrom([x, 5, z + 0.1], materials, [ball([0, -1000, 0], 1000)], [x, 0, z]).toFixed(2)
  const places = [
    [0.5, 0.5],
    [1.5, 1.5],
    [2.5, 0.5],
    [-0.5, 0.5],
    [-0.5, -0.5],
  ]
  expect(places.map(at)).toEqual(['0.80', '0.80', '0.40', '0.40', '0.80'])
})

test('no coat, white tint and no frost leave a picture as it was', () => {
  const neutral = { lambertian: { coat: 0 }, glass: { tint: [1, 1, 1], frost: 0 } }
  const materials = THREE_BALLS.materials.map((material) => ({ ...material, ...neutral[material.type] }))
  expect(withoutAlpha(trace(sceneOf({ ...THREE_BALLS, materials })))).toEqual(withoutAlpha(trace(sceneOf(THREE_BALLS))))
})

describe('a sphere’s own colour', () => {
  const color = [0.1, 0.6, 3]
  const ground = { id: 'ground', type: 'lambertian', color: [0.5, 0.5, 0.5] }
  /** One of glass has a cavity, with no colour of its own. */
  const ballOf = (material, own) =>
    sceneOf({
      camera: { position: [0, 0, 3], target: [0, 0, 0], verticalFov: 90 },
      render: { width: 16, height: 16, samples: 4 },
      materials: [ground, { id: 'it', ...material }],
      spheres: [
        ball([0, -101, 0], 100, 'ground'),
        { ...ball([0, 0, 0], 1), color: own },
        ...(material.type === 'glass' ? [ball([0, 0, 0], -0.5)] : []),
      ],
    })
  const guidesOf = (scene) => kernelOf(scene).traceGuides({ x: 0, y: 0, width: 16, height: 16 }, 4)

  test.each([
    [{ type: 'lambertian', color: [1, 0, 0], coat: 1 }, { color: [0.1, 0.6, 1] }],
    [{ type: 'metal', color: [1, 0, 0], fuzz: 0.3 }, { color: [0.1, 0.6, 1] }],
    [{ type: 'glass', tintDistance: 2 }, { tint: [0.1, 0.6, 1] }],
    [{ type: 'light', color: [1, 0, 0], strength: 7 }, { color }],
  ])('on %j is traced as %j', (material, change) => {
    const [own, plain] = [ballOf(material, color), ballOf({ ...material, ...change })]
    expect(trace(own)).toEqual(trace(plain))
    expect(guidesOf(own)).toEqual(guidesOf(plain))
    expect(withOwnColor(material, color)).toEqual({ ...material, ...change })
  })

  test('is packed once however many spheres have it, and again only when it changes', () => {
    const packer = new ChangePacker()
    const scene = sceneOf({ materials: [ground] })
    const row = (y, ...reds) => ({
      ...scene,
      spheres: reds.map((red, x) => ({ ...ball([x, y, 0], 1, 'ground'), color: [red, 0, 0] })),
    })
    const changesTo = (next) => Object.keys(packer.pack(next, viewOf(next))).sort()
    expect([...packScene(row(0, 1, 0.5, 1)).assignments]).toEqual([1, 2, 1])
    changesTo(row(0, 1, 0.5))
    expect(changesTo(row(1, 1, 0.5))).toEqual(['spheres', 'view'])
    expect(changesTo(row(1, 1, 0.2))).toEqual(['materials', 'view'])
  })
})
