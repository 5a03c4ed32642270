import { expect, test } from 'vitest'
import { chiSquareSigmas } from '../../testing/chi-square'
import { sceneOf, seededRandom } from '../../testing/scenes'
import { kernelOf, probe } from '../../testing/tracing'

const kernel = kernelOf(sceneOf())
const draw = (x, y, sample, group) => probe(kernel, 'probeSampler', 3, x, y, sample, group)

/** How far points in the unit cube are from uniform, on a grid of `side` cells an axis. */
function uniformitySigmas(count, side, pointAt) {
  const observed = new Float64Array(side ** pointAt(0).length)
  for (let i = 0; i < count; i++) observed[pointAt(i).reduce((cell, u) => cell * side + Math.floor(u * side), 0)]++
  return chiSquareSigmas(
    observed,
    observed.map(() => count / observed.length),
  )
}

test('one sample is uniform over the pixels, in all four dimensions together', () => {
  expect(uniformitySigmas(40_000, 5, (i) => draw(i % 200, Math.floor(i / 200), 5, 1))).toBeLessThan(4)
})

test.each([0, 1, 2, 7])("a pixel's bounce %d is independent of its next", (group) => {
  const pointAt = (i) => [...draw(9, 4, i, group).slice(0, 2), ...draw(9, 4, i, group + 1).slice(0, 2)]
  expect(uniformitySigmas(20_000, 5, pointAt)).toBeLessThan(4)
})

test.each([0, 1, 2, 3])('64 samples of a pixel put one in each 64th of every dimension of bounce %d', (group) => {
  const points = Array.from({ length: 64 }, (_, sample) => draw(17, 5, sample, group))
  for (const lane of [0, 1, 2, 3]) expect(new Set(points.map((point) => Math.floor(64 * point[lane]))).size).toBe(64)
})

test('lens points are uniform on the disc', () => {
  const random = seededRandom(2)
  const pointAt = () => {
    const [x, , z] = probe(kernel, 'probeLens', random(), random())
    return [x * x + z * z, Math.atan2(z, x) / (2 * Math.PI) + 0.5]
  }
  expect(uniformitySigmas(50_000, 16, pointAt)).toBeLessThan(4)
})
