import { expect, test } from 'vitest'
import { ball } from '../../testing/scenes'
import { raycast, restOnSurface } from './raycast'

const ray = { origin: [0, 0, 10], direction: [0, 0, -1] } as const
const hidden = { ...ball([0, 0, 6], 1), hidden: true }

test('finds the nearest sphere that is shown and accepted', () => {
  const spheres = [ball([0, 0, 0], 1), ball([0, 0, 3], -1), hidden, ball([0, 0, 20], 1)]
  expect(raycast(spheres, ray)).toEqual({ index: 1, distance: 6, point: [0, 0, 4], normal: [0, 0, 1] })
  expect(raycast(spheres, ray, (_, index) => index !== 1)?.index).toBe(0)
  expect(raycast([ball([1.01, 0, 0], 1)], ray)).toBeUndefined()
})

test('meets a sphere from inside, and rests another inside it', () => {
  const hit = raycast([ball([0, 0, 0], 20)], ray)!
  expect(restOnSurface(hit, 2)).toEqual([0, 0, -18])
})
