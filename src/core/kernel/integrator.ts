// The book's recursive ray_color as a loop, over a batch of paths that all take each bounce together.
import { Material } from './material'
import { allocateQueue, NO_SPHERE, Path } from './path'
import { Ray } from './ray'
import { Sampler } from './sampler'
import { Scatter } from './scatter'
import { Sky } from './sky'
import { Sphere } from './sphere'
import { findNearestHits } from './traverse'
import { Vec } from './vec'

/** A generous bound on a hit point's rounding error, as a share of the lengths that went into it. */
const HIT_ERROR: f64 = 2.3e-13

/**
 * Paths that carry less than this share of light play Russian roulette. Their chance falls with the square root of
 * their share, and not in proportion, because the eye sees noise more in dark colours.
 */
const ROULETTE_BELOW: f32 = 0.3

const alive = allocateQueue()

/** Ends the paths that hit nothing with the sky's light, and returns the new end of the queue. */
function gatherSky(end: usize): usize {
  let kept = alive
  for (let cursor = alive; cursor < end; cursor += 4) {
    const path = load<Path>(cursor)
    const missed = path.hit == NO_SPHERE
    // A mask is faster here than a branch that goes either way at random.
    const light = v128.and(Vec.mul(path.throughput, Sky.radiance(path.direction)), i32x4.splat(-i32(missed)))
    path.radiance = Vec.add(path.radiance, light)
    store<Path>(kept, path)
    kept += <usize>!missed * 4
  }
  return kept
}

/** Moves each path to its hit and chooses its next direction. Returns the new end of the queue. */
function scatterPaths(end: usize, bounce: i32): usize {
  let kept = alive
  for (let cursor = alive; cursor < end; cursor += 4) {
    const path = load<Path>(cursor)
    const sphere = Sphere.at(path.hit)
    const x = path.originX + path.distance * path.directionX
    const y = path.originY + path.distance * path.directionY
    const z = path.originZ + path.distance * path.directionZ
    path.originX = x
    path.originY = y
    path.originZ = z
    path.leaving = path.hit
    path.leastDistance = HIT_ERROR * (abs(x) + abs(y) + abs(z) + abs(sphere.radius) + path.distance)

    // Dividing by a negative radius turns the normal inward.
    const fromCenter = Vec.of(<f32>(x - sphere.x), <f32>(y - sphere.y), <f32>(z - sphere.z))
    const outward = f32x4.div(fromCenter, f32x4.splat(<f32>sphere.radius))
    const frontFace = Vec.dot(path.direction, outward) < 0
    const normal = frontFace ? outward : Vec.sub(Vec.zero(), outward)

    const material = Material.ofSphere(path.hit)
    const random = Sampler.draw(bounce, path.pixelKey, path.sampleSlot)
    const direction = Scatter.off(material, path.direction, normal, frontFace, random)
    path.direction = direction

    // Russian roulette: a dim path goes on only by chance, and is then made brighter to make up for the others.
    const throughput = Vec.mul(path.throughput, material.color)
    const survival = f32x4.pmin(f32x4.splat(Mathf.sqrt(Vec.largest(throughput) * (1 / ROULETTE_BELOW))), f32x4.splat(1))
    path.throughput = f32x4.div(throughput, survival)
    store<Path>(kept, path)
    kept += ((<usize>(Vec.w(random) < Vec.x(survival))) & (<usize>!Vec.isZero(direction))) * 4
  }
  return kept
}

function launchPaths(end: usize): void {
  for (let cursor = alive; cursor < end; cursor += 4) {
    const path = load<Path>(cursor)
    Ray.launch(path, Vec.x(path.direction), Vec.y(path.direction), Vec.z(path.direction))
  }
}

/** Follows the first `count` paths, whose camera rays have found their hits, to their ends. */
export function followPaths(count: i32, maxDepth: i32): void {
  for (let i = 0; i < count; i++) store<Path>(alive + i * 4, Path.at(i))
  let end = gatherSky(alive + count * 4)
  for (let bounce = 1; bounce < maxDepth && end > alive; bounce++) {
    Sampler.reach(bounce)
    end = scatterPaths(end, bounce)
    launchPaths(end)
    findNearestHits(alive, end)
    end = gatherSky(end)
  }
}
