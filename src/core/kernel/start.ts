import { Beam } from './beam'
import { camera } from './camera'
import { Medium } from './medium'
import { allocateQueue, Path } from './path'
import { Ray } from './ray'
import { Sampler, TABLE_SAMPLES } from './sampler'
import { Settings } from './settings'
import { findNearestHits } from './traverse'
import { Vec } from './vec'

/** With fewer samples than this, a pixel's beam costs more than it saves. */
const LEAST_BEAM_SAMPLES = 4
const CAMERA_GROUP = 0

const chosen = memory.data(TABLE_SAMPLES * 16, 16)
const needingTree = allocateQueue()
let needingTreeEnd = needingTree

/** Starts a batch of paths at the camera: choose the samples, add pixels, then find the first hits. */
export class Start {
  static samples(first: i32, count: i32): void {
    Sampler.begin(Settings.seed, first, count)
    Sampler.reach(CAMERA_GROUP)
  }

  /** Each loop is a long chain of dependent sums. Kept apart they are short enough for the processor to overlap turns. */
  static pixel(x: i32, y: i32, firstPath: i32, samples: i32): void {
    const pixelKey = Sampler.pixelKey(x, y)
    for (let slot = 0; slot < samples; slot++) {
      const path = Path.at(firstPath + slot)
      path.pixelKey = pixelKey
      path.sampleSlot = slot
      path.density = 0
      path.throughput = Vec.of(1, 1, 1)
      path.radiance = Vec.withW(Vec.zero(), 1)
      path.media = Medium.atCamera
      v128.store(chosen + slot * 16, camera.choosePoints(Sampler.draw(CAMERA_GROUP, pixelKey, slot)))
    }
    for (let slot = 0; slot < samples; slot++) {
      camera.shoot(Path.at(firstPath + slot), x, y, v128.load(chosen + slot * 16))
    }
    for (let slot = 0; slot < samples; slot++) Ray.launch(Path.at(firstPath + slot))
    const useBeam = samples >= LEAST_BEAM_SAMPLES
    if (useBeam) Beam.aim(x, y)
    for (let slot = 0; slot < samples; slot++) {
      const path = Path.at(firstPath + slot)
      if (useBeam && Beam.trace(path)) continue
      store<Path>(needingTreeEnd, path)
      needingTreeEnd += 4
    }
  }

  static findHits(): void {
    findNearestHits(needingTree, needingTreeEnd)
    needingTreeEnd = needingTree
  }
}
