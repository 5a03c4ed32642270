// Random numbers, four at a time, that depend only on the seed, the pixel, the sample's index and the group (the
// camera, the first bounce, …). So any worker can trace any sample and get the same result.
//
// Each group is a four-dimensional Sobol sequence, shuffled and Owen-scrambled by hashing (Burley, "Practical
// Hash-based Owen Scrambling", 2020). That is slow, so all pixels share one table of points, and each pixel flips the
// points' bits with its own random mask. The mask makes every point uniform and keeps the points evenly spread.

/** The most samples of a pixel that one table holds. */
export const TABLE_SAMPLES = 256
const MOST_GROUPS = 1025
const SAMPLE_BITS = 20

const table = heap.alloc(MOST_GROUPS * (TABLE_SAMPLES + 1) * 16)
const directions = memory.data(SAMPLE_BITS * 16, 16)

/** Expands one dimension's primitive polynomial and first direction numbers (Joe and Kuo, 2008). */
function fillDirections(lane: i32, degree: i32, coefficients: u32, m1: u32, m2: u32, m3: u32): void {
  const column = directions + lane * 4
  for (let bit = 0; bit < SAMPLE_BITS; bit++) {
    let direction: u32 = (bit == 0 ? m1 : bit == 1 ? m2 : m3) << (31 - bit)
    if (bit >= degree) {
      direction = load<u32>(column + (bit - degree) * 16)
      direction ^= direction >> degree
      for (let back = 1; back < degree; back++) {
        if ((coefficients >> (degree - 1 - back)) & 1) direction ^= load<u32>(column + (bit - back) * 16)
      }
    }
    store<u32>(column + bit * 16, direction)
  }
}
fillDirections(0, SAMPLE_BITS, 0, 1, 1, 1)
fillDirections(1, 1, 0, 1, 0, 0)
fillDirections(2, 2, 1, 1, 3, 0)
fillDirections(3, 3, 1, 1, 3, 1)

/** Wellons's "lowbias32" integer hash, in each lane. */
function hash(x: v128): v128 {
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 16)), i32x4.splat(0x7feb352d))
  x = i32x4.mul(v128.xor(x, i32x4.shr_u(x, 15)), i32x4.splat(0x846ca68b))
  return v128.xor(x, i32x4.shr_u(x, 16))
}

function reverseBits(x: v128): v128 {
  const reversedNibbles = i8x16(0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15)
  const low = i8x16.swizzle(reversedNibbles, v128.and(x, i8x16.splat(15)))
  const high = i8x16.swizzle(reversedNibbles, i8x16.shr_u(x, 4))
  const bytes = v128.or(i32x4.shl(low, 4), high)
  return i8x16.shuffle(bytes, bytes, 3, 2, 1, 0, 7, 6, 5, 4, 11, 10, 9, 8, 15, 14, 13, 12)
}

/** Flips each bit according to the bits above it. Multiplying carries upward, hence the reversal. */
function owenScramble(x: v128, key: v128): v128 {
  x = i32x4.add(reverseBits(x), key)
  x = v128.xor(x, i32x4.mul(x, i32x4.splat(0x6c50b47c)))
  x = v128.xor(x, i32x4.mul(x, i32x4.splat(0xb82f1e52)))
  x = v128.xor(x, i32x4.mul(x, i32x4.splat(0xc7afe638)))
  x = v128.xor(x, i32x4.mul(x, i32x4.splat(0x8d22f6e6)))
  return reverseBits(x)
}

function sobol(index: u32): v128 {
  let point = i32x4.splat(0)
  for (let bits = index & ((1 << SAMPLE_BITS) - 1); bits != 0; bits &= bits - 1) {
    point = v128.xor(point, v128.load(directions + ctz(bits) * 16))
  }
  return point
}

let seedKey = i32x4.splat(0)
let firstSample = 0
let sampleCount = 0
let groupsFilled = 0

function groupKey(group: i32): v128 {
  return hash(i32x4.add(seedKey, i32x4.splat(group)))
}

export class Sampler {
  /** Chooses the samples that the table holds; a `slot` counts from `first`. */
  static begin(seed: u32, first: i32, count: i32): void {
    seedKey = hash(v128.xor(hash(i32x4.splat(seed)), i32x4(0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344)))
    firstSample = first
    sampleCount = count
    groupsFilled = 0
  }

  /** Readies the table up to `group`. Few paths go deep, so the deep groups are filled only when one does. */
  static reach(group: i32): void {
    for (; groupsFilled <= group; groupsFilled++) {
      const key = groupKey(groupsFilled)
      const row = Sampler.row(groupsFilled)
      // Odd, so that multiplying a pixel's key by it gives a mask that is as uniform as the key.
      v128.store(row, v128.or(hash(v128.not(key)), i32x4.splat(1)))
      for (let slot = 0; slot < sampleCount; slot++) {
        const shuffled = owenScramble(i32x4.splat(firstSample + slot), hash(key))
        v128.store(row + slot * 16, owenScramble(sobol(i32x4.extract_lane(shuffled, 0)), key), 16)
      }
    }
  }

  static pixelKey(x: i32, y: i32): v128 {
    return hash(v128.xor(hash(i32x4.splat((y << 16) | x)), seedKey))
  }

  @inline static row(group: i32): usize {
    return table + group * (TABLE_SAMPLES + 1) * 16
  }

  /** One more number for a sample, apart from every group: golden-ratio steps from a start of the pixel's own. */
  static drawAside(pixelKey: v128, slot: i32): f32 {
    const bits = <u32>i32x4.extract_lane(hash(pixelKey), 0) + <u32>(firstSample + slot) * 0x9e3779b9
    return <f32>(bits >> 8) / 16777216
  }

  /** Four numbers, each strictly between 0 and 1. */
  @inline static drawFrom(row: usize, pixelKey: v128, slot: i32): v128 {
    const bits = v128.xor(v128.load(row + slot * 16, 16), i32x4.mul(pixelKey, v128.load(row)))
    // As a mantissa the bits make a float in [1, 2).
    return f32x4.sub(v128.or(i32x4.shr_u(bits, 9), f32x4.splat(1)), f32x4.splat(0.99999994))
  }
}
