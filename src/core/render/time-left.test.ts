import { expect, test } from 'vitest'
import { createEstimator } from './time-left'

test('a slow start does not colour the estimate', () => {
  const estimate = createEstimator()
  // The first second does 1%, and each later one 9%.
  const answers = [1, 2, 3, 4, 5].map((second) => estimate(0.01 + 0.09 * (second - 1), second))
  expect(answers).toEqual([null, null, expect.closeTo(9), expect.closeTo(8), expect.closeTo(7)])
})

test('without progress there is no estimate', () => {
  const estimate = createEstimator()
  expect([0, 2, 4].map((second) => estimate(0.5, second))).toEqual([null, null, null])
})
