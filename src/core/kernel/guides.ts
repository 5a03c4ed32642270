// What the denoiser steers by: the colour and the normal of the first rough surface in each pixel. Mirrors, glass and
// coats are looked through, so that what shows in them has edges in the guides too.
import { Checker } from './checker'
import { Draw } from './draw'
import { Glass } from './glass'
import { Material } from './material'
import { BATCH_PATHS, NO_SPHERE, Path, QUEUE_BYTES } from './path'
import { Ray } from './ray'
import { Kind } from './records'
import { Scatter } from './scatter'
import { Settings } from './settings'
import { Sky } from './sky'
import { Sphere } from './sphere'
import { Start } from './start'
import { findNearestHits } from './traverse'
import { Vec, Vec3 } from './vec'

const MOST_SEGMENTS = 10
/** Fuzz or frost from which a surface shows nothing sharp. */
const ROUGH: f32 = 0.25
/** As in core/render/denoise-block.ts. It keeps the squares of a lamp's or a sky's light finite. */
const BRIGHTEST: f32 = 1e12
const NORMAL_BITS = 0x7ff
const NORMAL_STEPS: f32 = 1023

const alive = memory.data(QUEUE_BYTES)

/** Each path gathers its albedo in `radiance` and its normal in `weight`. */
function note(path: Path, color: Vec3): void {
  path.radiance = Vec.add(path.radiance, Vec.mul(path.throughput, f32x4.pmin(f32x4.splat(BRIGHTEST), color)))
}

/**
 * The number that makes glass reflect or refract. Left to chance, a rare reflection of a bright light would speckle
 * the guides. So at the first surface every fourth path reflects and is weighted to match, and later paths go the
 * likelier way.
 */
function steerAtGlass(path: Path, material: Material, segment: i32): f32 {
  const ratio: f32 = path.frontFace ? 1 / material.ior : material.ior
  if (segment > 1) return 0.5
  const reflectance = Glass.reflectance(path, material, -Vec.dot(path.direction, path.normal), ratio)
  if (Vec.x(reflectance) == 1) return 0.5
  const reflects = (path.sampleSlot & 3) == 3
  const share = reflects
    ? Vec.scale(reflectance, 4)
    : f32x4.div(Vec.sub(Vec.of(1, 1, 1), reflectance), f32x4.splat(0.75))
  path.throughput = Vec.mul(path.throughput, share)
  return reflects ? -1 : 1
}

/** Returns whether the path goes on. */
function step(path: Path, segment: i32, draw: Draw): bool {
  if (path.hit == NO_SPHERE) {
    note(path, segment == 1 && Sky.isHidden() ? Sky.standIn() : Sky.radiance(path.direction))
    return false
  }
  Sphere.arrive(path)
  const incoming = path.direction
  const material = Material.ofSphere(path.hit)
  const color = Checker.colorAt(material, path)
  const smooth = (material.kind == Kind.Metal || material.kind == Kind.Glass) && material.fuzz + material.frost < ROUGH
  if (smooth) {
    if (material.kind == Kind.Glass)
      draw.numbers = f32x4.replace_lane(draw.numbers, 0, steerAtGlass(path, material, segment))
    path.direction = Scatter.off(material.kind, material, incoming, path.normal, path.frontFace, draw)
    path.throughput = Vec.mul(path.throughput, color)
    if (material.kind == Kind.Glass) Glass.noteCrossing(path)
    return !Vec.isZero(path.direction)
  }

  note(path, color)
  if (!Vec.isZero(path.weight)) return false
  path.weight = path.normal
  path.direction = Scatter.reflect(incoming, path.normal)
  path.throughput = Vec.scale(path.throughput, Scatter.coatChance(material, incoming, path.normal))
  return material.coat > 0
}

function followGuides(count: i32): void {
  for (let i = 0; i < count; i++) {
    store<Path>(alive + i * 4, Path.at(i))
    Path.at(i).radiance = Path.at(i).weight = Vec.zero()
  }
  let end = alive + count * 4
  for (let segment = 1; segment <= min(MOST_SEGMENTS, Settings.maxDepth) && end > alive; segment++) {
    Glass.travel(alive, end)
    let kept = alive
    for (let cursor = alive, draw = Draw.forQueue(alive, end, segment); cursor < end; cursor += 4, draw = draw.next) {
      const path = load<Path>(cursor)
      store<Path>(kept, path)
      if (step(path, segment, draw)) kept += 4
    }
    end = kept
    Ray.launchScattered(alive, end)
    findNearestHits(alive, end)
  }
}

/**
 * A pixel's guides take four floats: the mean albedo, and its variance. The low 11 bits of the first three hold the mean
 * normal instead, which leaves the albedo good to one part in 4,000.
 */
export class Guides {
  @inline static pack(albedo: Vec3, variance: f32, normal: Vec3): v128 {
    const steps = f32x4.nearest(f32x4.mul(f32x4.add(normal, f32x4.splat(1)), f32x4.splat(NORMAL_STEPS)))
    const rounded = i32x4.add(Vec.withW(albedo, variance), i32x4.splat(1 << 10))
    return v128.bitselect(i32x4.trunc_sat_f32x4_s(steps), rounded, i32x4.splat(NORMAL_BITS))
  }

  /** With its variance in the fourth lane. */
  @inline static albedo(packed: v128): v128 {
    return v128.andnot(packed, i32x4.splat(NORMAL_BITS))
  }

  @inline static normal(packed: v128): Vec3 {
    const steps = f32x4.convert_i32x4_s(v128.and(packed, i32x4.splat(NORMAL_BITS)))
    return Vec.withW(f32x4.sub(f32x4.div(steps, f32x4.splat(NORMAL_STEPS)), f32x4.splat(1)), 0)
  }
}

/** Fills a rectangle of pixels with their guides. */
export function traceGuides(guides: usize, left: i32, top: i32, width: i32, height: i32, samples: i32): void {
  Start.samples(0, samples)
  const pixelsPerBatch = BATCH_PATHS / samples
  for (let first = 0; first < width * height; first += pixelsPerBatch) {
    const count = min(pixelsPerBatch, width * height - first)
    for (let i = 0; i < count; i++)
      Start.pixel(left + ((first + i) % width), top + (first + i) / width, i * samples, samples)
    Start.findHits()
    followGuides(count * samples)
    for (let i = 0; i < count; i++) {
      let albedo = Vec.zero()
      let squares = Vec.zero()
      let normal = Vec.zero()
      for (let slot = 0; slot < samples; slot++) {
        const path = Path.at(i * samples + slot)
        albedo = Vec.add(albedo, path.radiance)
        squares = Vec.add(squares, Vec.mul(path.radiance, path.radiance))
        normal = Vec.add(normal, path.weight)
      }
      albedo = Vec.scale(albedo, 1 / <f32>samples)
      const variance = Vec.sum(squares) / <f32>samples - Vec.dot(albedo, albedo)
      v128.store(guides + (first + i) * 16, Guides.pack(albedo, variance, Vec.scale(normal, 1 / <f32>samples)))
    }
  }
}
