// Single steps of the tracer, so that tests can hold the very code that renders against physics.
import { Material } from './material'
import { allocateQueue, NO_SPHERE, Path } from './path'
import { Ray } from './ray'
import { Sampler } from './sampler'
import { Scatter } from './scatter'
import { findNearestHits } from './traverse'
import { Vec } from './vec'
import { Warp } from './warp'

const queue = allocateQueue()
const result = memory.data(16, 16)

function returned(value: v128): usize {
  v128.store(result, value)
  return result
}

/** The index of the nearest sphere along a ray, or -1. */
export function probeHit(x: f64, y: f64, z: f64, directionX: f64, directionY: f64, directionZ: f64): i32 {
  const path = Path.at(0)
  path.originX = x
  path.originY = y
  path.originZ = z
  path.leaving = NO_SPHERE
  path.leastDistance = 0
  Ray.launch(path, directionX, directionY, directionZ)
  store<Path>(queue, path)
  findNearestHits(queue, queue + 4)
  return path.hit
}

/** The address of the direction that a material gives a ray in the xy plane, on a surface whose normal is +y. */
export function probeScatter(material: i32, cosIn: f32, frontFace: bool, u: f32, v: f32, w: f32): usize {
  const incoming = Vec.of(Mathf.sqrt(1 - cosIn * cosIn), -cosIn, 0)
  return returned(Scatter.off(Material.at(material), incoming, Vec.of(0, 1, 0), frontFace, Vec.of(u, v, w)))
}

export function probeReflectance(cosIn: f32, ratio: f32, exactFresnel: bool): f32 {
  return Scatter.reflectance(cosIn, ratio, exactFresnel)
}

export function probeLens(u: f32, v: f32): usize {
  return returned(Warp.inUnitDisc(u, v))
}

export function probeSampler(seed: u32, x: i32, y: i32, sample: i32, group: i32): usize {
  Sampler.begin(seed, sample, 1)
  Sampler.reach(group)
  return returned(Sampler.draw(group, Sampler.pixelKey(x, y), 0))
}
