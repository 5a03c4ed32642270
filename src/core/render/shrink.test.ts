import { expect, test } from 'vitest'
import { shrinkFactor, shrinkPatch } from './shrink'

test('the factor is the least power of two that fits', () => {
  expect([10, 768, 769, 16384].map((height) => shrinkFactor({ width: 1, height }, 768))).toEqual([1, 1, 2, 32])
})

test('transparent pixels lend no colour, and an edge that is cut short stays opaque', () => {
  const rgba = Uint8Array.of(200, 100, 50, 255, 0, 0, 0, 0, 9, 8, 7, 255)
  expect(shrinkPatch({ x: 32, y: 64, width: 3, height: 1, rgba }, 2)).toEqual({
    x: 16,
    y: 32,
    width: 2,
    height: 1,
    rgba: Uint8Array.of(200, 100, 50, 128, 9, 8, 7, 255),
  })
})
