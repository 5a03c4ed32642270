// Winograd's F(4 × 4, 3 × 3), as in Lavin and Gray, "Fast Algorithms for Convolutional Neural Networks", 2016. A patch of
// 6 × 6 pixels and a 3 × 3 filter each become 36 terms, whose 36 products give 4 × 4 pixels that would otherwise take 144.
// Each transform here is of one line, and is applied down and then across.

/** A term has room for the most channels that a layer reads, so that the inner loop's offsets are constants. */
export const TERM_BYTES = 4 * 160
export const LINE_BYTES = 6 * TERM_BYTES
export const PATCH_BYTES = 6 * LINE_BYTES

class Lanes {
  @inline static times(vector: v128, factor: f32): v128 {
    return f32x4.mul(vector, f32x4.splat(factor))
  }

  @inline static twice(vector: v128): v128 {
    return f32x4.add(vector, vector)
  }
}

/** Three taps of four filters, `step` bytes apart, become six terms in their place. */
export function transformFilter(at: usize, step: usize): void {
  const first = v128.load(at)
  const middle = v128.load(at + step)
  const last = v128.load(at + 2 * step)
  const ends = f32x4.add(first, last)
  const even = f32x4.add(Lanes.times(first, 0.25), last)
  const odd = Lanes.times(middle, 0.5)
  v128.store(at, Lanes.times(first, 0.25))
  v128.store(at + step, Lanes.times(f32x4.add(ends, middle), -1.0 / 6))
  v128.store(at + 2 * step, Lanes.times(f32x4.sub(ends, middle), -1.0 / 6))
  v128.store(at + 3 * step, Lanes.times(f32x4.add(even, odd), 1.0 / 6))
  v128.store(at + 4 * step, Lanes.times(f32x4.sub(even, odd), 1.0 / 6))
  v128.store(at + 5 * step, last)
}

/** Four channels of six pixels become six terms, `step` bytes apart. */
export class Pixels {
  @inline static transform(p0: v128, p1: v128, p2: v128, p3: v128, p4: v128, p5: v128, to: usize, step: usize): void {
    const even = f32x4.sub(p4, p2)
    const odd = f32x4.sub(p3, p1)
    const steepEven = f32x4.sub(p4, Lanes.twice(Lanes.twice(p2)))
    const steepOdd = f32x4.sub(p3, Lanes.twice(Lanes.twice(p1)))
    v128.store(to, f32x4.add(Lanes.twice(Lanes.twice(f32x4.sub(p0, p2))), even))
    v128.store(to + step, f32x4.add(steepEven, steepOdd))
    v128.store(to + 2 * step, f32x4.sub(steepEven, steepOdd))
    v128.store(to + 3 * step, f32x4.add(even, Lanes.twice(odd)))
    v128.store(to + 4 * step, f32x4.sub(even, Lanes.twice(odd)))
    v128.store(to + 5 * step, f32x4.sub(f32x4.sub(p5, p3), Lanes.twice(Lanes.twice(odd))))
  }

  /** Six products, `step` bytes apart, become four pixels in the place of the first four. */
  @inline static restore(at: usize, step: usize): void {
    const nearSum = f32x4.add(v128.load(at + step), v128.load(at + 2 * step))
    const nearGap = f32x4.sub(v128.load(at + step), v128.load(at + 2 * step))
    const farSum = f32x4.add(v128.load(at + 3 * step), v128.load(at + 4 * step))
    const farGap = Lanes.twice(f32x4.sub(v128.load(at + 3 * step), v128.load(at + 4 * step)))
    v128.store(at, f32x4.add(v128.load(at), f32x4.add(nearSum, farSum)))
    v128.store(at + step, f32x4.add(nearGap, farGap))
    v128.store(at + 2 * step, f32x4.add(nearSum, Lanes.twice(Lanes.twice(farSum))))
    v128.store(at + 3 * step, f32x4.add(f32x4.add(nearGap, Lanes.twice(Lanes.twice(farGap))), v128.load(at + 5 * step)))
  }
}

/** One term of four patches, times the weights of eight filters, summed over channels. Nearly all the time goes here. */
export function multiply(terms: usize, weights: usize, channels: i32, products: usize): void {
  let a0 = f32x4.splat(0)
  let a1 = a0
  let b0 = a0
  let b1 = a0
  let c0 = a0
  let c1 = a0
  let d0 = a0
  let d1 = a0
  const end = terms + 4 * channels
  do {
    const low = v128.load(weights)
    const high = v128.load(weights, 16)
    const a = v128.load32_splat(terms)
    a0 = f32x4.add(a0, f32x4.mul(a, low))
    a1 = f32x4.add(a1, f32x4.mul(a, high))
    const b = v128.load32_splat(terms, PATCH_BYTES)
    b0 = f32x4.add(b0, f32x4.mul(b, low))
    b1 = f32x4.add(b1, f32x4.mul(b, high))
    const c = v128.load32_splat(terms, 2 * PATCH_BYTES)
    c0 = f32x4.add(c0, f32x4.mul(c, low))
    c1 = f32x4.add(c1, f32x4.mul(c, high))
    const d = v128.load32_splat(terms, 3 * PATCH_BYTES)
    d0 = f32x4.add(d0, f32x4.mul(d, low))
    d1 = f32x4.add(d1, f32x4.mul(d, high))
    weights += 32
    terms += 4
  } while (terms < end)
  v128.store(products, a0)
  v128.store(products, a1, 16)
  v128.store(products, b0, PATCH_BYTES)
  v128.store(products, b1, PATCH_BYTES + 16)
  v128.store(products, c0, 2 * PATCH_BYTES)
  v128.store(products, c1, 2 * PATCH_BYTES + 16)
  v128.store(products, d0, 3 * PATCH_BYTES)
  v128.store(products, d1, 3 * PATCH_BYTES + 16)
}
