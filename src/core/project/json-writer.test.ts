import fc from 'fast-check'
import { expect, test } from 'vitest'
import { JsonWriter } from './json-writer'

const textOf = (writer) => new TextDecoder().decode(writer.take())
const numberText = (value) => textOf(new JsonWriter().number(value))

test('numbers are spelled as in JSON, with few decimals or many', () => {
  const decimals = fc
    .tuple(fc.oneof(fc.integer(), fc.maxSafeInteger()), fc.integer({ min: -12, max: 3 }))
    .map(([digits, exponent]) => Number(`${digits}e${exponent}`))
  const numbers = fc.oneof(decimals, fc.double()).filter((value) => !Object.is(value, -0))
  fc.assert(
    fc.property(numbers, (value) => numberText(value) === JSON.stringify(value)),
    { seed: 1, numRuns: 20_000 },
  )
})

test('the edges of the quick way, and the sign of -0', () => {
  const texts = ['0', '-0', '0.000001', '1e-7', '-0.5', '0.001', '1.00001', '999999999.999999', '1000000000.5']
  expect(texts.map((text) => numberText(Number(text)))).toEqual(texts)
})

test('strings are spelled as in JSON, however many bytes they take', () => {
  const anyUnit = fc.integer({ min: 0, max: 0xffff }).map((code) => String.fromCharCode(code))
  const texts = fc.oneof(
    fc.string(),
    fc.string({ unit: 'grapheme' }),
    fc.string({ unit: anyUnit, maxLength: 900, size: 'max' }),
  )
  const isSpelled = (list) => {
    const writer = new JsonWriter()
    for (const text of list) writer.string(text)
    return textOf(writer) === list.map((text) => JSON.stringify(text)).join('')
  }
  fc.assert(fc.property(fc.array(texts), isSpelled), { seed: 1, numRuns: 200 })
})
