import { describe, expect, test } from 'vitest'
import { directionSigmas } from '../../testing/chi-square'
import { sceneOf, seededRandom } from '../../testing/scenes'
import { kernelOf, probe } from '../../testing/tracing'
import { dot, normalize } from '../vector'

const cosine = (degrees) => Math.cos((degrees * Math.PI) / 180)
const WHITE = [1, 1, 1]

/** Scatters a ray that comes down in the xy plane onto a surface whose normal is +y. */
function scatterer(material, degrees, frontFace = true) {
  const kernel = kernelOf(sceneOf({ materials: [{ id: 'it', ...material }] }))
  const random = seededRandom(1)
  return (numbers = [random(), random(), random()]) =>
    probe(kernel, 'probeScatter', 0, cosine(degrees), frontFace, ...numbers).slice(0, 3)
}

describe('glass', () => {
  const { wasm } = kernelOf(sceneOf())
  const reflectance = (degrees, ratio, exact) => wasm.probeReflectance(cosine(degrees), ratio, exact)

  test.each([true, false])('reflects 4% head-on from either side (exact: %s)', (exact) => {
    expect(reflectance(0, 1 / 1.5, exact)).toBeCloseTo(0.04, 6)
    expect(reflectance(0, 1.5, exact)).toBeCloseTo(0.04, 6)
  })

  test("reflects only the perpendicular part at Brewster's angle", () => {
    expect(reflectance((Math.atan(1.5) * 180) / Math.PI, 1 / 1.5, true)).toBeCloseTo((5 / 13) ** 2 / 2, 6)
  })

  test('reflects 0.380 exactly, and 0.041 by Schlick, from inside at 41°', () => {
    expect(reflectance(41, 1.5, true)).toBeCloseTo(0.38, 3)
    expect(reflectance(41, 1.5, false)).toBeCloseTo(0.041, 3)
  })

  test.each(['exact', 'schlick'])('reflects everything past the critical angle of 41.81° (%s)', (fresnel) => {
    expect(reflectance(41.8, 1.5, fresnel === 'exact')).toBeLessThan(1)
    expect(reflectance(41.82, 1.5, fresnel === 'exact')).toBe(1)
    const [x, y] = scatterer({ type: 'glass', fresnel }, 42, false)([0.9999999, 0.5, 0.5])
    expect(x).toBeCloseTo(cosine(48), 5)
    expect(y).toBeCloseTo(cosine(42), 5)
  })

  test("refracts by Snell's law", () => {
    const [x, y] = normalize(scatterer({ type: 'glass' }, 60)([0.99, 0.5, 0.5]))
    expect(x).toBeCloseTo(cosine(30) / 1.5, 5)
    expect(y).toBeLessThan(0)
  })
})

describe('lambertian', () => {
  const scatter = scatterer({ type: 'lambertian', color: WHITE }, 30)

  test('scatters by the cosine, and not uniformly', () => {
    expect(directionSigmas(scatter, ([, y]) => Math.max(0, y) / Math.PI)).toBeLessThan(4)
    expect(directionSigmas(scatter, ([, y]) => (y > 0 ? 0.5 / Math.PI : 0))).toBeGreaterThan(20)
  })

  test('leaves the surface even when the random vector cancels the normal', () => {
    expect(scatter([1, 0.5, 0.5])[1]).toBeGreaterThan(0)
  })
})

describe('metal', () => {
  /** The share of the fuzz ball's volume that lies along a direction. */
  const fuzzDensity = (degrees, fuzz) => (direction) => {
    const along = dot(direction, [cosine(90 - degrees), cosine(degrees), 0])
    const halfChord = Math.sqrt(fuzz ** 2 - 1 + along ** 2)
    if (!(direction[1] > 0 && along + halfChord > 0)) return 0
    return ((along + halfChord) ** 3 - Math.max(0, along - halfChord) ** 3) / (4 * Math.PI * fuzz ** 3)
  }

  test.each([
    [45, 0.5],
    [80, 0.6],
    [20, 1],
  ])('at %d° with fuzz %d fills the fuzz ball, and absorbs what dips below', (degrees, fuzz) => {
    const scatter = scatterer({ type: 'metal', color: WHITE, fuzz }, degrees)
    expect(directionSigmas(scatter, fuzzDensity(degrees, fuzz))).toBeLessThan(4)
  })

  test('takes a fuzz above 1 as 1', () => {
    const [rough, rougher] = [1, 7].map((fuzz) => scatterer({ type: 'metal', color: WHITE, fuzz }, 10)())
    expect(rougher).toEqual(rough)
  })
})
