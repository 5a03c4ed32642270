// The quick denoiser, for the live view and swatches: an edge-avoiding à-trous filter (Dammertz and others, 2010)
// that trusts a neighbour as far as the pixels' variance explains their difference (as in Schied and others,
// "Spatiotemporal Variance-Guided Filtering", 2017).
//
// It smooths the light that falls on surfaces, and not their colours: each pixel is divided by its albedo before, and
// multiplied by it after. A working pixel is that light, with its variance in the fourth lane.
//
// The constants are near those of the least error over five scenes, by day and by night, at 4 to 256 samples.
import { Guides } from './guides'
import { Vec, Vec3 } from './vec'

/** Keeps a black surface from being divided by zero. */
const LEAST_ALBEDO: f32 = 0.04
const NORMAL_COST: f32 = 2.5
const ALBEDO_COST: f32 = 1
const DISTANCE_COST: f32 = 0.25
const FIREFLY_CONTRAST: f32 = 3
/** A pixel whose light comes from this few paths is left to luck, however evenly the paths are spread. */
const LUCKY_PATHS: f32 = 3
/** FILTER_REACH in core/render/denoise-block.ts follows from this. */
const PASSES = 3

let width = 0
let height = 0
let colors: usize = 0
let variances: usize = 0
let albedos: usize = 0
let normals: usize = 0
let albedoVariances: usize = 0

function colorOf(pixel: v128): Vec3 {
  return Vec.withW(pixel, 0)
}

function divisorAt(at: i32): v128 {
  return Vec.withW(f32x4.add(v128.load(albedos + at), f32x4.splat(LEAST_ALBEDO)), 1)
}

/**
 * Lowers the variances to the noise that the filter can really take away. Sobol points leave less than their variance
 * predicts, and the more so the more there are, except where the light comes from a few lucky paths. And where a
 * pixel's samples differ because its albedo does, as on an edge or a checker, the filter is only as exact as the
 * guides, which may have fewer samples than the film.
 */
function discountVariances(samples: f32, guideSamples: f32): void {
  const evenness = min<f32>(1, 100 / samples)
  const edgeDiscount = max<f32>(0, 1 - guideSamples / (2 * samples))
  for (let at = 0; at < width * height * 16; at += 16) {
    const light = colorOf(f32x4.div(v128.load(colors + at), divisorAt(at)))
    const explained = (load<f32>(albedoVariances + at / 4) * Vec.largest(Vec.mul(light, light))) / samples
    const variance = load<f32>(variances + at / 4)
    const noise = variance - edgeDiscount * min(variance, 1.5 * max<f32>(0, explained))
    // If n paths bring all the light, the noise is 1 / n of its square.
    const color = colorOf(v128.load(colors + at))
    const luck = min<f32>(1, (LUCKY_PATHS * noise) / (Vec.dot(color, color) + 1e-20))
    store<f32>(variances + at / 4, noise * (evenness + (1 - evenness) * luck))
  }
}

/** Fills a plane with working pixels. */
function divideByAlbedo(to: usize): void {
  for (let at = 0; at < width * height * 16; at += 16) {
    const color = colorOf(v128.load(colors + at))
    // The film has one variance for three channels, which are taken to share it as they share the light.
    const shares = Vec.add(color, Vec.of(1e-4, 1e-4, 1e-4))
    const lightShares = f32x4.div(shares, divisorAt(at))
    const variance = load<f32>(variances + at / 4) * (Vec.dot(lightShares, lightShares) / Vec.dot(shares, shares))
    v128.store(to + at, Vec.withW(f32x4.div(color, divisorAt(at)), variance))
  }
}

function brightnessOf(pixel: v128): f32 {
  return Mathf.sqrt(Vec.dot(colorOf(pixel), pixel))
}

/** Dims a pixel that outshines its neighbours through one lucky path, which the filter would spread into a blot. */
function dimFireflies(light: usize): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      // The second brightest, because fireflies also come in pairs.
      let first: f32 = 0
      let second: f32 = 0
      for (let row = max(0, y - 1); row <= min(height - 1, y + 1); row++) {
        for (let column = max(0, x - 1); column <= min(width - 1, x + 1); column++) {
          if (row == y && column == x) continue
          const theirs = brightnessOf(v128.load(light + (row * width + column) * 16))
          second = max(second, min(first, theirs))
          first = max(first, theirs)
        }
      }
      const at = (y * width + x) * 16
      const own = brightnessOf(v128.load(light + at))
      const believable = max(FIREFLY_CONTRAST * second, own - 2 * Mathf.sqrt(Vec.w(v128.load(light + at))))
      if (own <= believable) continue
      const factor = believable / own
      v128.store(colors + at, f32x4.mul(v128.load(colors + at), f32x4(factor, factor, factor, 1)))
      store<f32>(variances + at / 4, load<f32>(variances + at / 4) * factor * factor)
    }
  }
}

function blur(from: usize, to: usize): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      let sum = Vec.zero()
      let weights: f32 = 0
      for (let row = max(0, y - 1); row <= min(height - 1, y + 1); row++) {
        for (let column = max(0, x - 1); column <= min(width - 1, x + 1); column++) {
          const weight = <f32>((row == y ? 2 : 1) * (column == x ? 2 : 1))
          sum = f32x4.add(sum, Vec.scale(v128.load(from + (row * width + column) * 16), weight))
          weights += weight
        }
      }
      v128.store(to + (y * width + x) * 16, Vec.scale(sum, 1 / weights))
    }
  }
}

/** Averages 5 × 5 pixels that stand `stride` apart, each weighted by how alike it is in `judged` and the guides. */
function filter(from: usize, judged: usize, to: usize, stride: i32, tolerance: f32): void {
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const at = (y * width + x) * 16
      const own = v128.load(judged + at)
      const normal = v128.load(normals + at)
      const albedo = f32x4.sqrt(v128.load(albedos + at))
      let sum = Vec.zero()
      let weights: f32 = 0
      for (let down = -2; down <= 2; down++) {
        if (<u32>(y + down * stride) >= <u32>height) continue
        for (let across = -2; across <= 2; across++) {
          if (<u32>(x + across * stride) >= <u32>width) continue
          const other = at + (down * width + across) * stride * 16
          const theirs = v128.load(judged + other)
          const step = colorOf(Vec.sub(theirs, own))
          const turn = Vec.sub(v128.load(normals + other), normal)
          const hue = Vec.sub(f32x4.sqrt(v128.load(albedos + other)), albedo)
          const lightCosts = Vec.scale(Vec.mul(step, step), 1 / (tolerance * (Vec.w(own) + Vec.w(theirs)) + 1e-12))
          const guideCosts = Vec.add(
            Vec.scale(Vec.mul(turn, turn), NORMAL_COST),
            Vec.scale(Vec.mul(hue, hue), ALBEDO_COST),
          )
          const cost = Vec.sum(Vec.add(lightCosts, guideCosts)) + DISTANCE_COST * <f32>(down * down + across * across)
          // (1 - cost / 8)⁸ is a cheap exp(-cost).
          let weight = max<f32>(0, 1 - cost / 8)
          weight *= weight
          weight *= weight
          weight *= weight
          sum = f32x4.add(sum, f32x4.mul(v128.load(from + other), Vec.withW(f32x4.splat(weight), weight * weight)))
          weights += weight
        }
      }
      v128.store(to + at, f32x4.div(sum, Vec.withW(f32x4.splat(weights), weights * weights)))
    }
  }
}

/**
 * Writes the result. Where the filter took away more than the noise there accounts for, the rest was detail, and so
 * much of the raw pixel is put back. This is what leaves a converged picture alone.
 */
function keepDetail(light: usize, scratch: usize, moreScratch: usize): void {
  const bytes = width * height * 16
  for (let at = 0; at < bytes; at += 16) {
    const smooth = colorOf(Vec.mul(v128.load(light + at), divisorAt(at)))
    const removed = Vec.sub(colorOf(v128.load(colors + at)), smooth)
    v128.store(light + at, removed)
    v128.store(scratch + at, Vec.of(Vec.dot(removed, removed), load<f32>(variances + at / 4), 0))
  }
  blur(scratch, moreScratch)
  blur(moreScratch, scratch)
  for (let at = 0; at < bytes; at += 16) {
    const nearby = v128.load(scratch + at)
    const noiseShare = min<f32>(1, Vec.y(nearby) / (Vec.x(nearby) + 1e-30))
    v128.store(colors + at, Vec.sub(v128.load(colors + at), Vec.scale(v128.load(light + at), noiseShare)))
  }
}

/** Denoises a rectangle of RGBA in place, given the variance and the guides of each pixel. */
export function denoise(
  colorsAt: usize,
  variancesAt: usize,
  guides: usize,
  across: i32,
  down: i32,
  samples: i32,
  guideSamples: i32,
): void {
  width = across
  height = down
  colors = colorsAt
  variances = variancesAt
  const bytes = width * height * 16
  const planes = heap.alloc(5 * bytes + bytes / 4)
  let light = planes
  let spare = planes + bytes
  const judged = planes + 2 * bytes
  albedos = planes + 3 * bytes
  normals = planes + 4 * bytes
  albedoVariances = planes + 5 * bytes

  for (let at = 0; at < bytes; at += 16) {
    const packed = v128.load(guides + at)
    v128.store(albedos + at, colorOf(Guides.albedo(packed)))
    v128.store(normals + at, Guides.normal(packed))
    store<f32>(albedoVariances + at / 4, Vec.w(Guides.albedo(packed)))
  }
  discountVariances(<f32>samples, <f32>guideSamples)
  divideByAlbedo(light)
  dimFireflies(light)
  divideByAlbedo(light)
  for (let pass = 0; pass < PASSES; pass++) {
    // One pixel's variance is too unsteady to judge by, and so is its light until it has been filtered once.
    blur(light, judged)
    for (let at = 0; pass > 0 && at < bytes; at += 16) {
      v128.store(judged + at, Vec.withW(v128.load(light + at), Vec.w(v128.load(judged + at))))
    }
    filter(light, judged, spare, 1 << pass, 1 + <f32>pass / 2)
    const filtered = spare
    spare = light
    light = filtered
  }
  keepDetail(light, spare, judged)
  heap.free(planes)
}
