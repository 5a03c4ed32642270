// An edge-avoiding à-trous filter (Dammertz and others, 2010) that trusts a neighbour as far as the pixels' variance
// explains their difference (as in Schied and others, "Spatiotemporal Variance-Guided Filtering", 2017).
//
// It smooths the light that falls on surfaces, and not their colours: each pixel is divided by its albedo before, and
// multiplied by it after. A working pixel is that light, with its variance in the fourth lane.
import { Vec, Vec3 } from './vec'

export const P = memory.data<f32>([0.02, 10, 10, 0.2, 0.3, 0, 2, 2, 2, 1, 0, 1], 16)
function p(i: i32): f32 {
  return load<f32>(P + i * 4)
}

let width = 0
let height = 0
let albedos: usize = 0
let normals: usize = 0

function colorOf(pixel: v128): Vec3 {
  return Vec.withW(pixel, 0)
}

function divisorAt(at: i32): v128 {
  return Vec.withW(f32x4.add(v128.load(albedos + at), f32x4.splat(p(0))), 1)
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

function filter(from: usize, judged: usize, to: usize, stride: i32, tolerance: f32): void {
  const normalCost = p(1)
  const albedoCost = p(2)
  const spaceCost = p(3)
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
          let costs = Vec.scale(Vec.mul(step, step), 1 / (tolerance * (Vec.w(own) + Vec.w(theirs)) + 1e-12))
          costs = Vec.add(
            costs,
            Vec.add(Vec.scale(Vec.mul(turn, turn), normalCost), Vec.scale(Vec.mul(hue, hue), albedoCost)),
          )
          let weight = max<f32>(0, 1 - (Vec.sum(costs) + spaceCost * <f32>(down * down + across * across)) / 8)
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

export function denoise(
  colors: usize,
  variances: usize,
  albedosAt: usize,
  normalsAt: usize,
  across: i32,
  down: i32,
): void {
  width = across
  height = down
  albedos = albedosAt
  normals = normalsAt
  const bytes = width * height * 16
  const memoryBlock = heap.alloc(3 * bytes)
  let from = memoryBlock
  let to = memoryBlock + bytes
  const judged = memoryBlock + 2 * bytes

  for (let at = 0; at < bytes; at += 16) {
    const divisor = divisorAt(at)
    const light = colorOf(f32x4.div(v128.load(colors + at), divisor))
    const shares = Vec.add(colorOf(v128.load(colors + at)), Vec.of(1e-4, 1e-4, 1e-4))
    const lightShares = f32x4.div(shares, divisor)
    v128.store(
      from + at,
      Vec.withW(light, load<f32>(variances + at / 4) * (Vec.dot(lightShares, lightShares) / Vec.dot(shares, shares))),
    )
  }
  for (let pass = 0; pass < 3; pass++) {
    blur(from, judged)
    for (let at = 0; at < bytes; at += 16) {
      const blurred = v128.load(judged + at)
      const own = v128.load(from + at)
      const share = pass == 0 ? p(4) : p(5)
      v128.store(
        judged + at,
        Vec.withW(
          f32x4.add(own, Vec.scale(f32x4.sub(blurred, own), share)),
          Vec.w(own) + (Vec.w(blurred) - Vec.w(own)) * p(11),
        ),
      )
    }
    filter(from, judged, to, 1 << pass, p(6 + pass))
    const filtered = to
    to = from
    from = filtered
  }

  for (let at = 0; at < bytes; at += 16) {
    const smooth = colorOf(Vec.mul(v128.load(from + at), divisorAt(at)))
    const removed = Vec.sub(colorOf(v128.load(colors + at)), smooth)
    v128.store(from + at, smooth)
    v128.store(to + at, Vec.of(Vec.dot(removed, removed), load<f32>(variances + at / 4), 0))
  }
  blur(to, judged)
  blur(judged, to)
  for (let at = 0; at < bytes; at += 16) {
    const raw = v128.load(colors + at)
    const local = v128.load(to + at)
    const trust = min<f32>(1, (p(9) * Vec.y(local)) / (Vec.x(local) + 1e-30))
    v128.store(colors + at, Vec.withW(Vec.add(raw, Vec.scale(Vec.sub(v128.load(from + at), raw), trust)), Vec.w(raw)))
  }
  heap.free(memoryBlock)
}
