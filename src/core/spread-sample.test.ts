import { expect, test } from 'vitest'
import { spreadSample } from './spread-sample'

const upTo = (length: number) => Array.from({ length }, (_, index) => index)

test.each([0, 99, 100, 101, 199, 1000])('a sample of %i items keeps their order, and repeats none', (count) => {
  const sample = spreadSample(upTo(count), 100)
  expect(sample).toHaveLength(Math.min(count, 100))
  expect(sample).toEqual(upTo(count).filter((item) => sample.includes(item)))
})

test('a sample of a grid meets every row and every column', () => {
  const sample = spreadSample(upTo(20 * 200), 200)
  expect(new Set(sample.map((at) => at % 20)).size).toBe(20)
  expect(new Set(sample.map((at) => Math.floor(at / 20))).size).toBe(200)
})
