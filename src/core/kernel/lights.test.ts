import { describe, expect, test } from 'vitest'
import { directionSigmas } from '../../testing/chi-square'
import { ball, CAMERA, sceneOf, seededRandom, THREE_BALLS } from '../../testing/scenes'
import { kernelOf, mean, probe, seenDifference, trace, withoutAlpha } from '../../testing/tracing'
import { directionAt } from '../environment/map'
import { dot } from '../vector'

const WHITE = [1, 1, 1]
const NIGHT = { type: 'solid', color: [0, 0, 0] }
const lamp = (id, strength) => ({ id, type: 'light', color: WHITE, strength })
const brightness = (colors) => mean(withoutAlpha(colors))

/** A dim map with one soft, bright patch, 45° to the right of -z and 45° up. */
function patchedMap() {
  const [width, height] = [256, 128]
  const pixels = new Float32Array(4 * width * height).map((_, index) => {
    const [x, y] = [((index >> 2) % width) + 0.5, Math.floor(index / 4 / width) + 0.5]
    const direction = directionAt(360 * (x / width - 0.5), 180 * (0.5 - y / height))
    return 0.1 + 29.9 * Math.exp(30 * (dot(direction, directionAt(45, 45)) - 1))
  })
  return { width, height, pixels }
}
const IMAGE_SKY = { type: 'image', path: 'patch.hdr' }

describe('aiming', () => {
  test('at lamps follows the density that scattering is weighed against', () => {
    const centers = [
      [2, 3, 0],
      [-3, 2, 1],
      [0, 2, -4],
      [0, 1.5, 3],
      [4, 0.5, 4],
      [-1, 6, -1],
    ]
    const spheres = centers.map((center, index) => ball(center, 0.9, index % 2 ? 'dim' : 'bright'))
    const kernel = kernelOf(sceneOf({ materials: [lamp('dim', 1), lamp('bright', 5)], spheres }))
    const random = seededRandom(2)
    const aim = () => probe(kernel, 'probeLampAim', random(), random(), random())
    const density = (direction) => kernel.wasm.probeLampDensity(...direction)
    expect(directionSigmas(aim, density, 20_000)).toBeLessThan(4)
    const [x, y, z, reported] = aim()
    expect(reported / density([x, y, z])).toBeCloseTo(1, 4)
  })

  test.each([0, 70])('at an environment turned by %d° follows its density', (rotation) => {
    const kernel = kernelOf(sceneOf({ sky: { ...IMAGE_SKY, rotation } }), patchedMap())
    const random = seededRandom(3)
    const aim = () => probe(kernel, 'probeEnvironmentAim', random(), random())
    expect(
      directionSigmas(aim, (direction) => probe(kernel, 'probeEnvironment', ...direction)[3], 20_000, 72),
    ).toBeLessThan(4)
  })
})

test('an environment turns anticlockwise, and is scaled by its strength', () => {
  const lightAt = (sky, azimuth) =>
    probe(
      kernelOf(sceneOf({ sky: { ...IMAGE_SKY, ...sky } }), patchedMap()),
      'probeEnvironment',
      ...directionAt(azimuth, 45),
    )[0]
  expect(lightAt({}, 45)).toBeCloseTo(30, 0)
  expect(lightAt({ rotation: 90, strength: 2 }, -45)).toBeCloseTo(60, 0)
  expect(lightAt({ rotation: 90 }, 45)).toBeCloseTo(0.1, 3)
})

test('the ground below a lamp has the radiance albedo × strength × (radius / distance)²', () => {
  const scene = sceneOf({
    sky: NIGHT,
    camera: { position: [3, 1, 0], target: [0, 0, 0], verticalFov: 0.01 },
    materials: [THREE_BALLS.materials[0], lamp('lamp', 1e4)],
    spheres: [THREE_BALLS.spheres[0], ball([0, 2, 0], 0.02, 'lamp')],
  })
  expect(brightness(trace(scene))).toBeCloseTo(0.5 * 1e4 * (0.02 / 2) ** 2, 3)
})

test('a lamp shines inward too', () => {
  const colors = trace(sceneOf({ sky: NIGHT, materials: [lamp('lamp', 3)], spheres: [ball([0, 0, 0], 50, 'lamp')] }))
  expect([...new Set(withoutAlpha(colors))]).toEqual([3])
})

describe('light sampling converges to the picture that chance alone gives', () => {
  const random = seededRandom(5)
  const scattered = () => [16 * random() - 8, 2.5 + 3 * random(), 16 * random() - 8]
  const lit = (...lamps) => ({ sky: NIGHT, spheres: [...THREE_BALLS.spheres, ...lamps] })
  const materials = [
    ...THREE_BALLS.materials.filter(({ id }) => id !== 'clay'),
    { id: 'clay', type: 'lambertian', color: [0.7, 0.3, 0.2], coat: 1 },
    { id: 'amber', type: 'glass', tint: [0.9, 0.6, 0.3], tintDistance: 8 },
    lamp('soft', 0.7),
    lamp('strong', 4),
  ]

  test.each([
    ['one lamp', lit(ball([2, 4, 1], 1.2, 'strong'))],
    ['a huge lamp', lit(ball([0, 1e5 + 4, 0], 1e5, 'soft'))],
    [
      'lamps that overlap',
      lit(ball([1, 4, 0], 1.5, 'strong'), ball([0, 3.5, 0], 1.5, 'soft'), ball([1, 4, 0], 1, 'soft')),
    ],
    ['a lamp half in the ground', lit(ball([0, 0, -3], 2, 'strong'))],
    ['a lamp around everything', lit(ball([0, 0, 0], 20, 'soft'), ball([2, 4, 1], 1, 'strong'))],
    ['a lamp and the scene inside tinted glass', lit(ball([0, 0, 0], 20, 'amber'), ball([2, 4, 1], 1.5, 'strong'))],
    ['a thousand lamps', lit(...Array.from({ length: 1000 }, () => ball(scattered(), 0.1, 'strong')))],
    ['an environment', { sky: { ...IMAGE_SKY, strength: 0.5 }, spheres: THREE_BALLS.spheres }],
  ])('with %s', (_, content) => {
    const render = (lightSampling, samples) =>
      trace(sceneOf({ ...content, materials, render: { width: 12, height: 8, samples, lightSampling } }), patchedMap())
    const [sampled, byChance] = [render(true, 2048), render(false, 8192)]
    expect(Math.abs(brightness(sampled) / brightness(byChance) - 1)).toBeLessThan(0.01)
    expect(seenDifference(sampled, byChance)).toBeLessThan(3)
  })
})

test('light sampling takes away most of the noise of a small lamp', () => {
  const content = {
    sky: NIGHT,
    materials: [...THREE_BALLS.materials, lamp('lamp', 300)],
    spheres: [...THREE_BALLS.spheres.slice(0, 2), ball([2, 4, 1], 0.2, 'lamp')],
  }
  const noise = (lightSampling) =>
    seenDifference(...[1, 2].map((seed) => trace(sceneOf({ ...content, render: { seed, lightSampling } }))))
  expect(noise(true)).toBeLessThan(noise(false) / 10)
})

test.each([1e-9, 1e9])('a scene with a lamp, scaled by %d, gives the same picture', (factor) => {
  const scaledBy = (by) => {
    const place = (point) => point.map((value) => value * by)
    const spheres = [...THREE_BALLS.spheres, ball([2, 4, 1], 0.5, 'lamp')]
    return trace(
      sceneOf({
        sky: NIGHT,
        camera: { ...CAMERA, position: place(CAMERA.position), target: place(CAMERA.target) },
        materials: [...THREE_BALLS.materials, lamp('lamp', 40)],
        spheres: spheres.map(({ center, radius, material }) => ball(place(center), radius * by, material)),
      }),
    )
  }
  expect(seenDifference(scaledBy(factor), scaledBy(1))).toBeLessThan(0.2)
})

describe('behind the spheres', () => {
  const content = {
    sky: { type: 'studio' },
    materials: THREE_BALLS.materials,
    spheres: [ball([0, 0.5, 0], 0.8, 'metal')],
  }
  const pixel = (colors, x, y) => Array.from(colors.subarray(4 * (y * 48 + x), 4 * (y * 48 + x + 1)))
  const usual = trace(sceneOf(content))

  test('a transparent background has no coverage, and still lights the scene', () => {
    const colors = trace(sceneOf({ ...content, render: { transparent: true } }))
    expect(pixel(colors, 0, 0)).toEqual([0, 0, 0, 0])
    expect(pixel(colors, 24, 16)).toEqual(pixel(usual, 24, 16))
    expect(colors.some((value, index) => index % 4 === 3 && value > 0.2 && value < 0.8)).toBe(true)
  })

  test('a backdrop shows only where the camera sees the sky itself', () => {
    const colors = trace(sceneOf({ ...content, sky: { type: 'studio', backdrop: [1, 0.5, 0] } }))
    expect(pixel(colors, 0, 0)).toEqual([1, 0.5, 0, 1])
    expect(pixel(colors, 24, 16)).toEqual(pixel(usual, 24, 16))
  })
})
