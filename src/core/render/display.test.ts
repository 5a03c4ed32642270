import { expect, test } from 'vitest'
import { toDisplay } from './display'

const shown = (rgba, finish) => [
  ...toDisplay(Float32Array.from(rgba), { exposure: 0, viewTransform: 'srgb', ...finish }),
]

test('sRGB shows middle grey as 118, and clips', () => {
  expect(shown([0.18, 0, 7, 1])).toEqual([118, 0, 255, 255])
})

test('each stop of exposure doubles the light', () => {
  expect(shown([0.045, 0.1, 0.2, 1], { exposure: 2 })).toEqual(shown([0.18, 0.4, 0.8, 1]))
})

test("gamma 2 gives the book's levels", () => {
  const lights = [0.5, 0.7, 1]
  const book = lights.map((light) => Math.floor(256 * Math.min(0.999, Math.sqrt(light))))
  expect(shown([...lights, 1], { viewTransform: 'gamma2' }).slice(0, 3)).toEqual(book)
})

test('filmic keeps middle colours but for its 4% offset, and rolls highlights off toward white', () => {
  const filmic = (rgba) => shown(rgba, { viewTransform: 'filmic' })
  expect(filmic([0.54, 0.34, 0.14, 1])).toEqual(shown([0.5, 0.3, 0.1, 1]))
  const [bright, brighter] = [filmic([1.5, 0, 0, 1]), filmic([8, 0, 0, 1])]
  expect(bright[0]).toBeLessThan(brighter[0])
  expect(bright[1]).toBeLessThan(brighter[1])
})

test('a half-covered pixel keeps its full colour', () => {
  expect(shown([0.09, 0.09, 0.09, 0.5])).toEqual([118, 118, 118, 128])
})
