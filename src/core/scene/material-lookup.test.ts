import { expect, test } from 'vitest'
import { countUsers, finderOf, materialsNamed, usageOf } from './material-lookup'

const materialsOf = (ids) => ids.map((id) => ({ id, type: 'lambertian', color: [1, 1, 1] }))
const spheresOf = (ids) => ids.map((material) => ({ center: [0, 0, 0], radius: 1, material }))

test('materials are found in any order, and a missing one is not', () => {
  const materials = materialsOf(['a', 'b', 'c', 'd'])
  expect(['c', 'missing', 'a'].map(finderOf(materials))).toEqual([2, -1, 0])
  expect(materialsNamed(materials, new Set(['d', 'b']))).toEqual(materialsOf(['b', 'd']))
})

test('the same spheres are counted afresh when the materials move', () => {
  const spheres = spheresOf(['b', 'b', 'c'])
  expect([...usageOf({ spheres, materials: materialsOf(['a', 'b', 'c']) })]).toEqual([0, 2, 1])
  const moved = { spheres, materials: materialsOf(['c', 'a', 'b']) }
  expect(['a', 'b', 'c', 'missing'].map((id) => countUsers(moved, id))).toEqual([0, 2, 1, 0])
})
