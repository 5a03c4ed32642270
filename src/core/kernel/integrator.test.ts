import { describe, expect, test } from 'vitest'
import { ball, CAMERA, sceneOf, seededRandom, THREE_BALLS } from '../../testing/scenes'
import { mean, seenDifference, trace, withoutAlpha } from '../../testing/tracing'
import { hexToColor } from '../color'
import { toDisplay } from '../render/display'
import { add, scale } from '../vector'

const WHITE = [1, 1, 1]
const FURNACE = { type: 'solid', color: WHITE }
const centerPixel = (colors) => colors[4 * (16 * 48 + 24)]

function expectPicture(colors) {
  expect(colors.every((value) => value >= 0 && value < Infinity)).toBe(true)
  expect(new Set(colors).size).toBeGreaterThan(20)
}

describe('in a white furnace', () => {
  const huddle = [ball([-0.5, 0.5, 0], 0.5), ball([0.5, 0.5, 0], 0.5), ball([0, 1.3, 0], 0.45), ball([0, -50, 0], 50)]

  test.each([
    { type: 'lambertian', color: WHITE },
    { type: 'metal', color: WHITE },
    { type: 'glass', fresnel: 'schlick' },
    { type: 'glass', fresnel: 'exact', ior: 2.4 },
    { type: 'glass', ior: 0.7 },
    { type: 'glass', frost: 0.3 },
    { type: 'glass', frost: 1 },
    { type: 'lambertian', color: WHITE, coat: 1 },
  ])('spheres that absorb nothing vanish: %j', (material) => {
    const content = { sky: FURNACE, materials: [{ id: 'it', ...material }], spheres: huddle }
    const colors = trace(sceneOf({ ...content, render: { maxDepth: 1024 } }))
    expect(mean(withoutAlpha(colors))).toBeCloseTo(1, 3)
  })

  test.each([0.5, 0.05])('a lone sphere shows its colour of %d, roulette or not', (albedo) => {
    const materials = [{ id: 'it', type: 'lambertian', color: [albedo, albedo, albedo] }]
    const colors = trace(sceneOf({ sky: FURNACE, materials, spheres: [ball([0, 0.5, 0], 4)], render: { samples: 64 } }))
    expect(mean(withoutAlpha(colors)) / albedo).toBeCloseTo(1, 2)
  })

  test('a path that needs more than maxDepth segments carries no light', () => {
    const content = { sky: FURNACE, materials: [{ id: 'it', type: 'metal', color: WHITE }] }
    const atDepth = (maxDepth) => trace(sceneOf({ ...content, spheres: [ball([0, 0.5, 0], 1)], render: { maxDepth } }))
    expect([centerPixel(atDepth(1)), atDepth(1)[0], centerPixel(atDepth(2))]).toEqual([0, 1, 1])
  })
})

test('a negative radius inside glass equals a bubble of the inverse index, among 500 spheres', () => {
  const random = seededRandom(4)
  const crowd = Array.from({ length: 500 }, () => ball([8 * random() - 4, 0.05, -1 - 5 * random()], 0.05, 'clay'))
  const materials = [...THREE_BALLS.materials, { id: 'air', type: 'glass', ior: 1 / 1.5 }]
  const withInner = (...inner) => trace(sceneOf({ materials, spheres: [...THREE_BALLS.spheres, ...crowd, ...inner] }))
  const hollow = withInner(ball([0, 0.5, 0], -0.4, 'glass'))
  expect(seenDifference(hollow, withInner(ball([0, 0.5, 0], 0.4, 'air')))).toBeLessThan(0.2)
  expect(seenDifference(hollow, withInner())).toBeGreaterThan(2)
})

test.each([
  [1e-9, 0],
  [1e9, 0],
  [1e-25, 0],
  [1e25, 0],
  [1, 1e5],
])('a scene scaled by %d and moved by %d gives the same picture', (factor, offset) => {
  const place = (point) => add(scale(point, factor), [offset, -offset, offset])
  const camera = { ...CAMERA, position: place(CAMERA.position), target: place(CAMERA.target), aperture: 0.1 * factor }
  const spheres = THREE_BALLS.spheres.map(({ center, radius, material }) =>
    ball(place(center), radius * factor, material),
  )
  const usual = trace(sceneOf({ ...THREE_BALLS, camera: { ...CAMERA, aperture: 0.1 } }))
  expect(seenDifference(trace(sceneOf({ ...THREE_BALLS, camera, spheres })), usual)).toBeLessThan(0.2)
})

describe('walls that are spheres of radius 1e5', () => {
  const materials = [{ id: 'it', type: 'lambertian', color: WHITE }]
  const wall = (axis, side) => ball([0, 0, 0].with(axis, side * (1e5 + 7)), 1e5)
  const walls = [0, 1, 2].flatMap((axis) => [wall(axis, 1), wall(axis, -1)])

  test('let no light into a closed room', () => {
    const colors = trace(sceneOf({ sky: FURNACE, materials, spheres: walls, camera: { ...CAMERA, verticalFov: 120 } }))
    expect(mean(withoutAlpha(colors))).toBe(0)
  })

  test('do not shadow themselves', () => {
    const colors = trace(sceneOf({ sky: FURNACE, materials, spheres: [wall(2, -1)], render: { maxDepth: 2 } }))
    expect(mean(withoutAlpha(colors))).toBe(1)
  })
})

describe('the camera', () => {
  const through = (camera) => trace(sceneOf({ ...THREE_BALLS, camera: { ...CAMERA, ...camera } }))

  test('ignores the focus distance when it has no aperture', () => {
    expect(through({ focusDistance: 1 })).toEqual(through({ focusDistance: 100 }))
  })

  test('keeps a sphere on the focal plane sharp at a wide aperture', () => {
    const content = { sky: FURNACE, materials: [{ id: 'it', type: 'metal', color: [0, 0, 0] }] }
    const at = (aperture, focusDistance) => {
      const camera = { position: [0, 0, 20], target: [0, 0, 0], verticalFov: 2, aperture, focusDistance }
      return trace(sceneOf({ ...content, camera, spheres: [ball([0.2, 0, 0], 0.2)], render: { samples: 256 } }))
    }
    expect(seenDifference(at(2, 20), at(0, 20))).toBeLessThan(2)
    expect(seenDifference(at(2, 17), at(0, 20))).toBeGreaterThan(20)
  })

  test('renders from straight above its target', () => expectPicture(through({ position: [0, 8, 0] })))
  test('renders from inside a sphere', () => expectPicture(through({ position: [0, 0.5, 0.1] })))
})

test('a solid sky picked as #808080 shows as 128', () => {
  const rgba = toDisplay(trace(sceneOf({ sky: { type: 'solid', color: hexToColor('#808080') } })), sceneOf().finish)
  expect([...new Set(withoutAlpha(rgba))]).toEqual([128])
})

test('no spheres give the sky, bluer toward the top', () => {
  const colors = trace(sceneOf())
  expectPicture(colors)
  expect(colors[0]).toBeLessThan(colors.at(-4))
})

test.each([9, 300])('%d equal spheres at one point look like one', (count) => {
  const withCopies = (length) =>
    trace(sceneOf({ ...THREE_BALLS, spheres: THREE_BALLS.spheres.flatMap((it) => Array.from({ length }, () => it)) }))
  expect(seenDifference(withCopies(count), withCopies(1))).toBeLessThan(0.2)
})

test('a hidden sphere is not traced', () => {
  const spheres = THREE_BALLS.spheres.map((sphere) => ({ ...sphere, hidden: true }))
  expect(trace(sceneOf({ ...THREE_BALLS, spheres }))).toEqual(trace(sceneOf()))
})
