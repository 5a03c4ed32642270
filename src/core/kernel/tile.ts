// Adds samples to a tile of the film. A tile holds three planes, as core/render/film.ts describes.
import { Beam } from './beam'
import { camera } from './camera'
import { followPaths } from './integrator'
import { allocateQueue, BATCH_PATHS, Path } from './path'
import { Sampler, TABLE_SAMPLES } from './sampler'
import { findNearestHits } from './traverse'
import { Vec } from './vec'

/** With fewer samples than this, a pixel's beam costs more than it saves. */
const LEAST_BEAM_SAMPLES = 4
const CAMERA_GROUP = 0

const needingTree = allocateQueue()
const batchPixels = allocateQueue()

let seed: u32 = 0
let maxDepth = 0

export function setSampling(newSeed: u32, newMaxDepth: i32): void {
  seed = newSeed
  maxDepth = newMaxDepth
}

/** Starts a pixel's paths, and adds those whose camera rays still need the tree to a queue. Returns its new end. */
function startPaths(x: i32, y: i32, firstPath: i32, samples: i32, queueEnd: usize): usize {
  const pixelKey = Sampler.pixelKey(x, y)
  for (let slot = 0; slot < samples; slot++) {
    const path = Path.at(firstPath + slot)
    path.pixelKey = pixelKey
    path.sampleSlot = slot
    path.throughput = Vec.of(1, 1, 1)
    path.radiance = f32x4(0, 0, 0, 1)
    camera.shoot(path, x, y, Sampler.draw(CAMERA_GROUP, pixelKey, slot))
  }
  const useBeam = samples >= LEAST_BEAM_SAMPLES
  if (useBeam) Beam.aim(x, y)
  for (let slot = 0; slot < samples; slot++) {
    const path = Path.at(firstPath + slot)
    if (useBeam && Beam.trace(path)) continue
    store<Path>(queueEnd, path)
    queueEnd += 4
  }
  return queueEnd
}

/**
 * Welford's running mean and sum of squared deviations. Samples enter one by one and in order, so a pixel does not
 * depend on how its samples were divided into jobs. A mean also keeps its f32 precision, where a sum would not.
 */
function foldPaths(tile: usize, pixels: i32, pixel: i32, firstPath: i32, firstSample: i32, samples: i32): void {
  let mean = v128.load(tile + pixel * 16)
  const deviationAt = tile + pixels * 16 + pixel * 4
  let deviation = load<f32>(deviationAt)
  for (let slot = 0; slot < samples; slot++) {
    const radiance = Path.at(firstPath + slot).radiance
    const step = f32x4.sub(radiance, mean)
    mean = f32x4.add(mean, Vec.scale(step, 1 / <f32>(firstSample + slot + 1)))
    deviation += Vec.dot(step, f32x4.sub(radiance, mean))
  }
  v128.store(tile + pixel * 16, mean)
  store<f32>(deviationAt, deviation)
  store<f32>(deviationAt + pixels * 4, <f32>(firstSample + samples))
}

/** Brings the tile's pixels that have `fromSample` samples up to `toSample`. */
export function traceTile(
  tile: usize,
  left: i32,
  top: i32,
  width: i32,
  height: i32,
  fromSample: i32,
  toSample: i32,
): void {
  const pixels = width * height
  for (let first = fromSample; first < toSample; first += TABLE_SAMPLES) {
    const samples = min(TABLE_SAMPLES, toSample - first)
    Sampler.begin(seed, first, samples)
    Sampler.reach(CAMERA_GROUP)

    for (let pixel = 0; pixel < pixels;) {
      let batched = 0
      let queueEnd = needingTree
      for (; pixel < pixels && (batched + 1) * samples <= BATCH_PATHS; pixel++) {
        if (load<f32>(tile + pixels * 20 + pixel * 4) != <f32>first) continue
        queueEnd = startPaths(left + (pixel % width), top + pixel / width, batched * samples, samples, queueEnd)
        store<i32>(batchPixels + batched++ * 4, pixel)
      }
      findNearestHits(needingTree, queueEnd)
      followPaths(batched * samples, maxDepth)
      for (let i = 0; i < batched; i++)
        foldPaths(tile, pixels, load<i32>(batchPixels + i * 4), i * samples, first, samples)
    }
  }
}
