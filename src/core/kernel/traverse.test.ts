import { expect, test } from 'vitest'
import { sceneOf, seededRandom, THREE_BALLS } from '../../testing/scenes'
import { kernelOf } from '../../testing/tracing'
import { createFilm } from '../render/film'
import { add, dot, normalize, scale, subtract } from '../vector'

function bruteForce(spheres, origin, direction) {
  let nearest = { index: -1, distance: Infinity }
  spheres.forEach(({ center, radius }, index) => {
    const toCenter = subtract(center, origin)
    const along = dot(toCenter, direction)
    const off = subtract(toCenter, scale(direction, along))
    const halfChord = Math.sqrt(radius ** 2 - dot(off, off))
    const distance = along > halfChord ? along - halfChord : along + halfChord
    if (distance > 0 && distance < nearest.distance) nearest = { index, distance }
  })
  return nearest.index
}

function randomSpheres(random, count, size, offset) {
  const point = () => [0, 0, 0].map(() => offset + size * (random() - 0.5))
  const radius = () => (random() < 0.1 ? -1 : 1) * size * 0.1 * 10 ** (random() < 0.01 ? 2 : -3 * random())
  const material = () => THREE_BALLS.materials[Math.floor(4 * random())].id
  return {
    point,
    spheres: Array.from({ length: count }, () => ({ center: point(), radius: radius(), material: material() })),
  }
}

test.each([
  [1, 1, 0],
  [5, 1, 0],
  [37, 1e-9, 0],
  [300, 1e9, 0],
  [300, 1, 1e5],
  [3000, 20, 0],
])('the tree finds what brute force finds: %d spheres in a cube of %d at %d', (count, size, offset) => {
  const random = seededRandom(count)
  const { point, spheres } = randomSpheres(random, count, size, offset)
  const { wasm } = kernelOf(sceneOf({ ...THREE_BALLS, spheres }))
  let hits = 0
  for (let i = 0; i < 1500; i++) {
    // Rays aim near a sphere's rim, where rounding decides, and some run along an axis.
    const { center, radius } = spheres[Math.floor(count * random())]
    const aim = add(center, scale(normalize(subtract(point(), point())), radius * 1.05))
    const origin = i % 5 === 0 ? [aim[0], aim[1], point()[2]] : point()
    const direction = normalize(subtract(aim, origin))
    const expected = bruteForce(spheres, origin, direction)
    expect(wasm.probeHit(...origin, ...direction)).toBe(expected)
    if (expected >= 0) hits++
  }
  expect(hits).toBeGreaterThan(500)
})

test.each([0, 0.3, 4])('a pixel is the same traced with its beam or ray by ray, with aperture %d', (aperture) => {
  const { spheres } = randomSpheres(seededRandom(8), 2000, 4, 0)
  const camera = { position: [1, 2, 9], target: [0, 0, 0], verticalFov: 30, aperture }
  const kernel = kernelOf(
    sceneOf({ ...THREE_BALLS, camera, spheres: spheres.filter(({ radius }) => Math.abs(radius) < 1) }),
  )
  for (const tile of createFilm(48, 32).tiles) {
    const atOnce = kernel.trace(tile, 8)
    for (; tile.samples < 8; tile.samples++) tile.data = kernel.trace(tile, tile.samples + 1)
    expect(tile.data).toEqual(atOnce)
  }
})
