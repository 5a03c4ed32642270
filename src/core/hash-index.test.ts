import fc from 'fast-check'
import { expect, test } from 'vitest'
import { HashIndex, TextList } from './hash-index'

test('a list of texts keeps what a set would, as it grows', () => {
  const texts = fc.array(fc.string({ unit: fc.constantFrom('a', 'b', '\0', 'é'), maxLength: 5 }), {
    maxLength: 400,
    size: 'max',
  })
  const property = fc.property(texts, texts, (added, asked) => {
    const list = new TextList()
    const places = added.map((text) => list.place(text))
    expect(list.texts).toEqual([...new Set(added)])
    expect(places.map((place) => list.texts[place])).toEqual(added)
    expect(asked.map((text) => list.has(text))).toEqual(asked.map((text) => added.includes(text)))
  })
  fc.assert(property, { seed: 1, numRuns: 50 })
})

test('keys with the same hash are told apart', () => {
  const items = Array.from({ length: 40 }, (_, nth) => 10 * nth)
  const index = new HashIndex(
    () => -1,
    (at, key) => items[at] === key,
  )
  items.forEach((item, at) => index.claim(item, at))
  expect(items.map((item) => index.indexOf(item))).toEqual([...items.keys()])
  expect([index.indexOf(5), index.claim(30, 99)]).toEqual([-1, 3])
})
