import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { add, distance, scale, type Vec3 } from '../vector'
import { dropToSurface, groundOf, raycast, restOnGround, restOnSurface, sceneryOf } from './surface'
import type { Sphere } from './types'

const ball = (center: Vec3, radius: number, more = {}): Sphere => ({ center, radius, material: 'm', ...more })
const ground = ball([0, -1000, 0], 1000)
const gap = (a: Sphere, b: Sphere) => distance(a.center, b.center) - Math.abs(a.radius) - Math.abs(b.radius)

describe('raycast', () => {
  const ray = { origin: [0, 0, 10], direction: [0, 0, -1] } as const

  test('finds the nearest sphere that is shown and accepted', () => {
    const spheres = [ball([0, 0, 0], 1), ball([0, 0, 3], -1), ball([0, 0, 6], 1, { hidden: true }), ball([0, 0, 20], 1)]
    expect(raycast(spheres, ray)).toEqual({ index: 1, distance: 6, point: [0, 0, 4], normal: [0, 0, 1] })
    expect(raycast(spheres, ray, (_, index) => index !== 1)?.index).toBe(0)
    expect(raycast([ball([1.01, 0, 0], 1)], ray)).toBeUndefined()
  })

  test('meets a sphere from inside, and rests another inside it', () => {
    const hit = raycast([ball([0, 0, 0], 20)], ray)!
    expect(restOnSurface(hit, 2)).toEqual([0, 0, -18])
  })
})

describe('the ground', () => {
  test.each([1e-9, 1, 1e9])('is found far from the origin at a scale of %d', (factor) => {
    const spheres = [ball([0, 1, 0], 1), ground].map((it) =>
      ball(scale(add(it.center, [1e5, 1e5, 1e5]), factor), it.radius * factor),
    )
    expect(groundOf(spheres)).toBe(spheres[1])
  })

  test('is found alone, and among walls', () => {
    expect(groundOf([ground])).toBe(ground)
    const room = [ball([1003, 0, 0], 1000), ball([0, 1005, 0], 1000), ground, ball([0, 1, 0], 1)]
    expect(sceneryOf(room)).toEqual([0, 1, 2])
    expect(groundOf(room)).toBe(ground)
  })

  test('is not an ordinary sphere or a hidden one', () => {
    expect(groundOf([ball([0, 0, 0], 1)])).toBeUndefined()
    expect(groundOf([ball([0, -3, 0], 2), ball([0, 1, 0], 1)])).toBeUndefined()
    expect(groundOf([{ ...ground, hidden: true }, ball([0, 1, 0], 1)])).toBeUndefined()
  })

  test('curves away under a resting sphere', () => {
    const center = restOnGround(ground, 11, 11, 0.2)
    expect(center[1]).toBeCloseTo(0.079, 3)
    expect(gap(ball(center, 0.2), ground)).toBeCloseTo(0, 11)
    expect(restOnGround(undefined, 11, 11, -0.2)).toEqual([11, 0.2, 11])
  })
})

describe('dropToSurface', () => {
  test.each([5, 0, -3])('brings a sphere at a height of %d to the curved ground', (height) => {
    const [, dropped] = dropToSurface([ground, ball([11, height, 11], 0.2)], [1])
    expect(dropped.center).toEqual(restOnGround(ground, 11, 11, 0.2))
  })

  test('stacks spheres, and keeps a cavity inside its shell', () => {
    const after = dropToSurface([ground, ball([0, 9, 0], 1), ball([0, 9, 0], -0.9), ball([0, 4, 0], 1)], [2, 1, 3])
    expect(after.map(({ center }) => center[1])).toEqual([-1000, 3, 3, 1])
  })

  test('changes nothing when there is nothing to land on', () => {
    const spheres = [ball([0, 5, 0], 1), ball([9, 0, 0], 1)]
    expect(dropToSurface(spheres, [0])).toBe(spheres)
  })

  test('leaves every sphere touching one other and overlapping none', () => {
    const place = fc.integer({ min: -300, max: 300 }).map((it) => it / 100)
    const size = fc.integer({ min: 10, max: 100 }).map((it) => it / 100)
    const settles = (shapes: [number, number, number][]) => {
      const spheres = [ground, ...shapes.map(([x, z, radius], level) => ball([x, 3 * level + 2, z], radius))]
      const after = dropToSurface(spheres, [...spheres.keys()])
      for (const sphere of after) {
        const gaps = after.filter((other) => other !== sphere).map((other) => gap(sphere, other))
        expect(Math.min(...gaps)).toBeCloseTo(0, 9)
      }
    }
    fc.assert(fc.property(fc.array(fc.tuple(place, place, size), { minLength: 1, maxLength: 20 }), settles), {
      seed: 1,
    })
  })
})
