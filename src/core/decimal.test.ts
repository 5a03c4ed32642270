import { expect, test } from 'vitest'
import { findShortestDigits, nearestDouble } from './decimal'
import { readNumber } from './import/numbers'
import { JsonWriter } from './project/json-writer'
import { seededRandom } from './scene/generators/random'

const random = seededRandom(1)
const withAllDigits = () => (random() + random() / 2 ** 32) * 10 ** Math.floor(26 * random() - 8)
const nearPowers = (base) =>
  Array.from({ length: 500 }, (_, nth) => base ** ((nth % 100) - 50) * (1 + (Math.floor(nth / 100) - 2) * 2 ** -52))

const VALUES = [
  ...Array.from({ length: 20_000 }, withAllDigits),
  ...Array.from({ length: 5000 }, () => -Math.fround(withAllDigits())),
  ...Array.from({ length: 5000 }, (_, nth) => Number(withAllDigits().toPrecision(1 + (nth % 16)))),
  ...nearPowers(2),
  ...nearPowers(10),
]

test('numbers with all their digits are written as the engine writes them', () => {
  const writer = new JsonWriter()
  const textOf = (value) => new TextDecoder().decode(writer.number(value).take())
  expect(VALUES.filter((value) => textOf(value) !== JSON.stringify(value))).toEqual([])
})

test('they are read as the engine reads them, also halfway between two doubles', () => {
  const halfways = Array.from(
    { length: 2000 },
    (_, nth) => `${2n ** BigInt(50 + (nth % 9)) + BigInt(nth)}.${25 * (nth % 4)}`,
  )
  const texts = VALUES.flatMap((value, nth) => [String(value), value.toExponential(14 + (nth % 8))]).concat(halfways)
  const misread = (text) =>
    readNumber(text, { mark: 'point', isStated: true }) !== Number(text) ||
    readNumber(text.replace('.', ',').toUpperCase(), { mark: 'comma', isStated: true }) !== Number(text)
  expect(texts.filter(misread)).toEqual([])
})

test('the quick ways answer for usual numbers, and decline a tie', () => {
  const digits = {}
  expect(findShortestDigits(0.1 + 0.2, digits)).toBe(true)
  expect(digits).toEqual({ firstNine: 300000000, lastEight: 4, decimals: 17 })
  expect(nearestDouble(300000000000000, 4, 2, 17)).toBe(0.1 + 0.2)
  expect(nearestDouble(900719925474099, 3, 1, 0)).toBeNaN()
})
