import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readNumber } from './numbers'

test('a decimal of any length is read to the nearest double, with either mark', () => {
  const property = fc.property(fc.stringMatching(/^-?\d{1,10}(\.\d{1,10})?$/), (text) => {
    expect(readNumber(text, { mark: 'point', isStated: true })).toBe(Number(text))
    expect(readNumber(text.replace('.', ','), { mark: 'comma', isStated: true })).toBe(Number(text))
  })
  fc.assert(property, { seed: 1, numRuns: 3000 })
})

test.each(['-', '.', '1.2.3', '1-2', '1:2', '--1', '1e', '1e+', '1e1.5', '1e2x', 'e5', '1x2'])(
  '%s is no number',
  (text) => {
    expect(() => readNumber(text, { mark: 'point', isStated: true })).toThrow('which is not a number')
  },
)
