import fc from 'fast-check'
import { expect, test } from 'vitest'
import { countUsers, finderOf, materialsNamed, runningFinder, usageOf } from './material-lookup'

const materialsOf = (ids) => ids.map((id) => ({ id, type: 'lambertian', color: [1, 1, 1] }))
const spheresOf = (ids) => ids.map((material) => ({ center: [0, 0, 0], radius: 1, material }))

test('materials are found in any order, and a missing one is not', () => {
  const ids = ['a', 'b', 'c', 'd']
  const property = fc.property(fc.array(fc.constantFrom(...ids, 'missing')), (asked) => {
    expect(asked.map(runningFinder(materialsOf(ids)))).toEqual(asked.map((id) => ids.indexOf(id)))
  })
  fc.assert(property, { seed: 1 })
  expect(materialsNamed(materialsOf(ids), new Set(['d', 'b']))).toEqual(materialsOf(['b', 'd']))
})

test('edits of a long list share its index, and old lists give theirs up but still work', () => {
  const ids = Array.from({ length: 5000 }, (_, index) => `m${index}`)
  const original = materialsOf(ids)
  const find = finderOf(original)
  expect(finderOf(original.with(7, { ...original[7], coat: 1 }))).toBe(find)
  for (const id of 'abcd') expect(finderOf(original.with(7, { ...original[7], id }))(id)).toBe(7)
  expect(finderOf(original)).not.toBe(find)
  expect(['m7', 'd'].map(finderOf(original))).toEqual([7, -1])
})

test('the same spheres are counted afresh when the materials move', () => {
  const spheres = spheresOf(['b', 'b', 'c'])
  expect([...usageOf({ spheres, materials: materialsOf(['a', 'b', 'c']) })]).toEqual([0, 2, 1])
  const moved = { spheres, materials: materialsOf(['c', 'a', 'b']) }
  expect(['a', 'b', 'c', 'missing'].map((id) => countUsers(moved, id))).toEqual([0, 2, 1, 0])
})
