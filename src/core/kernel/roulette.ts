// Russian roulette: a dim path goes on only by chance, and is then made brighter to make up for the others.
import { Draw } from './draw'
import { Path } from './path'
import { Lanes, Two } from './vec'

/**
 * Paths that carry less than this share of light play. Their chance falls with the square root of their share, and not
 * in proportion, because the eye sees noise more in dark colours.
 */
const PLAY_BELOW: f32 = 0.3

/** Plays for four paths at a time, with the last number of each draw. Returns the end of the queue of survivors. */
export function playRoulette(start: usize, end: usize, draw: Draw): usize {
  Path.padQueue(end)
  let kept = start
  for (let cursor = start; cursor < end; cursor += 16, draw = draw.next.next.next.next) {
    const a = load<Path>(cursor)
    const b = load<Path>(cursor, 4)
    const c = load<Path>(cursor, 8)
    const d = load<Path>(cursor, 12)
    const ofA = a.throughput
    const ofB = b.throughput
    const ofC = c.throughput
    const ofD = d.throughput
    const ofAB = f32x4.pmax(Lanes.zipLow(ofA, ofB), Lanes.zipHigh(ofA, ofB))
    const ofCD = f32x4.pmax(Lanes.zipLow(ofC, ofD), Lanes.zipHigh(ofC, ofD))
    const brightest = f32x4.pmax(Two.firsts(ofAB, ofCD), Two.seconds(ofAB, ofCD))
    const chance = f32x4.pmin(f32x4.sqrt(f32x4.mul(brightest, f32x4.splat(1 / PLAY_BELOW))), f32x4.splat(1))
    const boost = f32x4.div(f32x4.splat(1), chance)
    a.throughput = f32x4.mul(ofA, Lanes.x(boost))
    b.throughput = f32x4.mul(ofB, Lanes.y(boost))
    c.throughput = f32x4.mul(ofC, Lanes.z(boost))
    d.throughput = f32x4.mul(ofD, Lanes.w(boost))

    const numbersAB = Lanes.zipHigh(draw.numbers, draw.next.numbers)
    const numbersCD = Lanes.zipHigh(draw.next.next.numbers, draw.next.next.next.numbers)
    const survivors = i32x4.bitmask(f32x4.lt(Two.seconds(numbersAB, numbersCD), chance))
    store<Path>(kept, a)
    store<Path>((kept += (survivors & 1) * 4), b)
    store<Path>((kept += (survivors & 2) * 2), c)
    store<Path>((kept += survivors & 4), d)
    kept += (survivors & 8) >> 1
  }
  return kept
}
