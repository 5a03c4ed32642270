import { expect, test } from 'vitest'
import { ball } from '../../testing/scenes'
import { add, distance, scale } from '../vector'
import { groundOf, restOnGround, sceneryOf } from './ground'

const ground = ball([0, -1000, 0], 1000)

test.each([1e-9, 1, 1e9])('the ground is found far from the origin at a scale of %d', (factor) => {
  const spheres = [ball([0, 1, 0], 1), ground].map((it) =>
    ball(scale(add(it.center, [1e5, 1e5, 1e5]), factor), it.radius * factor),
  )
  expect(groundOf(spheres)).toBe(spheres[1])
})

test('the ground is found alone, and among walls', () => {
  expect(groundOf([ground])).toBe(ground)
  const room = [ball([1003, 0, 0], 1000), ball([0, 1005, 0], 1000), ground, ball([0, 1, 0], 1)]
  expect(sceneryOf(room)).toEqual([0, 1, 2])
  expect(groundOf(room)).toBe(ground)
})

test('the ground is not an ordinary sphere or a hidden one', () => {
  expect(groundOf([ball([0, 0, 0], 1)])).toBeUndefined()
  expect(groundOf([ball([0, -3, 0], 2), ball([0, 1, 0], 1)])).toBeUndefined()
  expect(groundOf([{ ...ground, hidden: true }, ball([0, 1, 0], 1)])).toBeUndefined()
})

test('the ground curves away under a resting sphere', () => {
  const center = restOnGround(ground, 11, 11, 0.2)
  expect(center[1]).toBeCloseTo(0.079, 3)
  expect(distance(center, ground.center)).toBeCloseTo(1000.2, 11)
  expect(restOnGround(undefined, 11, 11, -0.2)).toEqual([11, 0.2, 11])
})
