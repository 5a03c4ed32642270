import fc from 'fast-check'
import { expect, test } from 'vitest'
import { dot, subtract } from '../vector'
import { cameraFrame } from './camera-frame'
import { NEW_SCENE } from './defaults'
import { frameSpheres, subjectsOf, viewFrom } from './framing'
import type { Sphere } from './types'

const { camera } = NEW_SCENE

test('framed spheres fit the picture, and nearly reach its edge', () => {
  const place = fc.integer({ min: -50, max: 50 })
  const sphere = fc.record({ center: fc.tuple(place, place, place), radius: fc.constantFrom(-2, 0.1, 1, 7) })
  const fits = (spheres: Omit<Sphere, 'material'>[], aspect: number) => {
    const framed = frameSpheres(camera, spheres as Sphere[], aspect)
    const { right, up, forward } = cameraFrame(framed)
    const slope = Math.tan((camera.verticalFov * Math.PI) / 360)
    const shares = spheres.flatMap(({ center, radius }) =>
      [right, up].map((axis) => {
        const offset = subtract(center, framed.position)
        const [across, depth] = [Math.abs(dot(offset, axis)), dot(offset, forward)]
        const edge = Math.atan2(across, depth) + Math.asin(Math.abs(radius) / Math.hypot(across, depth))
        return Math.tan(edge) / (axis === up ? slope : slope * aspect)
      }),
    )
    expect(Math.max(...shares)).toBeGreaterThan(0.8)
    expect(Math.max(...shares)).toBeLessThan(1)
  }
  fc.assert(fc.property(fc.array(sphere, { minLength: 1 }), fc.constantFrom(0.5, 1, 2), fits), { seed: 1 })
})

test('the ground and hidden spheres are no subjects, and with none the camera stays', () => {
  const shown: Sphere = { center: [0, 1, 0], radius: 1, material: 'Ground' }
  expect(subjectsOf([...NEW_SCENE.spheres, shown, { ...shown, hidden: true }])).toEqual([shown])
  expect(frameSpheres(camera, subjectsOf(NEW_SCENE.spheres), 1)).toBe(camera)
})

test('an axis view keeps the target and the distance', () => {
  const above = viewFrom({ ...camera, position: [4, 4, 0], target: [1, 0, 0] }, [0, 1, 0])
  expect(above).toMatchObject({ position: [1, 5, 0], target: [1, 0, 0] })
})
