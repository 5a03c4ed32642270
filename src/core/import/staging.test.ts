import { expect, test } from 'vitest'
import { importText } from '../../testing/importing'
import { cameraFrame } from '../scene/camera-frame'
import { groundOf } from '../scene/ground'
import { dot, subtract } from '../vector'
import { stageFigure } from './staging'

/** A ring in the plane x = 100. */
const RING = importText(
  Array.from({ length: 12 }, (_, at) => `100,${50 + 9 * Math.sin(at / 2)},${9 * Math.cos(at / 2)},1`).join('\n'),
  'csv',
)

test('the camera faces flat data, and has all of it in view', () => {
  const { camera, render, spheres } = stageFigure(RING)
  const { right, up, forward } = cameraFrame(camera)
  expect(spheres).toEqual(RING.spheres)
  expect(Math.abs(forward[0])).toBeGreaterThan(0.85)
  const reaches = spheres.flatMap(({ center, radius }) => {
    const offset = subtract(center, camera.position)
    const halfHeight = dot(offset, forward) * Math.tan((camera.verticalFov * Math.PI) / 360)
    const halfWidth = (halfHeight * render.width) / render.height
    return [(Math.abs(dot(offset, up)) + radius) / halfHeight, (Math.abs(dot(offset, right)) + radius) / halfWidth]
  })
  expect(Math.max(...reaches)).toBeLessThan(1)
  expect(Math.max(...reaches)).toBeGreaterThan(0.7)
})

test('the ground comes last, and touches the lowest sphere', () => {
  const { spheres } = stageFigure(RING, { ground: true })
  const ground = groundOf(spheres)!
  expect(spheres).toEqual([...RING.spheres, ground])
  expect(ground.center[1] + ground.radius).toBeCloseTo(Math.min(...RING.spheres.map(({ center }) => center[1] - 1)))
})

test.each([
  [8, 8, 8],
  [20, 40, 50],
  [40, 40, 50],
])('a lattice of %i × %i × %i gets the three-quarter view, whichever axis the file runs along first', (...sides) => {
  const viewWhenListedAlong = (first: number) => {
    const spheres = Array.from({ length: sides[0] * sides[1] * sides[2] }, (_, index) => {
      const center = [0, 0, 0]
      for (let [nth, rest] = [0, index]; nth < 3; nth++) {
        const axis = (first + nth) % 3
        center[axis] = (rest % sides[axis]) / sides[axis]
        rest = Math.floor(rest / sides[axis])
      }
      return { ...RING.spheres[0], center, radius: 0.01 }
    })
    return stageFigure({ ...RING, spheres }).sky.rotation
  }
  expect([0, 1, 2].map(viewWhenListedAlong)).toEqual([30, 30, 30])
})

const cubeAt = (x: number) => Array.from({ length: 64 }, (_, at) => `${x + (at >> 4)},${(at >> 2) & 3},${at & 3}`)

test('stray points are kept, but decide neither the radius nor the shot', () => {
  const imported = importText([...cubeAt(0), '400,-900,30', '-70,0,0'].join('\n'), 'csv')
  const { camera, spheres } = stageFigure(imported)
  expect(camera).toEqual(stageFigure(importText(cubeAt(0).join('\n'), 'csv')).camera)
  expect(spheres).toHaveLength(66)
  expect(imported.warnings[1].message).toContain('the camera does not frame them: 2')
})

test('clumps that lie far apart get a radius for the spacing within them, and are all framed', () => {
  const { camera, spheres } = stageFigure(importText([...cubeAt(0), ...cubeAt(500)].join('\n'), 'csv'))
  expect([spheres[0].radius, camera.target[0]]).toEqual([0.4, 251.5])
})
