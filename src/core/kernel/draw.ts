// The random numbers of one bounce, for a whole queue. They are drawn ahead so that four paths share the work of
// turning them into directions.
import { BATCH_PATHS, Path } from './path'
import { Sampler } from './sampler'
import { Lanes, Two, Vec, Vec3 } from './vec'
import { Warp } from './warp'

@unmanaged
export class Draw {
  /** Four numbers, each strictly between 0 and 1. */
  numbers: v128
  /** The book's random unit vector, made from the first two numbers. */
  unitVector: Vec3

  @inline get next(): Draw {
    return changetype<Draw>(changetype<usize>(this) + offsetof<Draw>())
  }

  /** Fills this draw and the three after it. */
  @inline fillFour(a: v128, b: v128, c: v128, d: v128): void {
    const second = this.next
    const third = second.next
    const fourth = third.next
    this.numbers = a
    second.numbers = b
    third.numbers = c
    fourth.numbers = d

    // Archimedes: a uniform height gives a uniform point on the sphere.
    const u = Two.firsts(Lanes.zipLow(a, b), Lanes.zipLow(c, d))
    const turns = Two.seconds(Lanes.zipLow(a, b), Lanes.zipLow(c, d))
    const rest = f32x4.sub(f32x4.splat(1), u)
    const halfRadius = f32x4.sqrt(f32x4.mul(u, rest))
    const radius = f32x4.add(halfRadius, halfRadius)
    const x = f32x4.mul(radius, Warp.cosines(turns))
    const y = f32x4.sub(rest, u)
    const z = f32x4.mul(radius, Warp.sines(turns))
    this.unitVector = Two.firsts(Lanes.zipLow(x, y), Lanes.zipLow(z, Vec.zero()))
    second.unitVector = Two.seconds(Lanes.zipLow(x, y), Lanes.zipLow(z, Vec.zero()))
    third.unitVector = Two.firsts(Lanes.zipHigh(x, y), Lanes.zipHigh(z, Vec.zero()))
    fourth.unitVector = Two.seconds(Lanes.zipHigh(x, y), Lanes.zipHigh(z, Vec.zero()))
  }

  @inline static numbersOf(path: Path, row: usize): v128 {
    return Sampler.drawFrom(row, path.pixelKey, path.sampleSlot)
  }

  /** Returns the draw of the queue's first path. The others' follow it. */
  static forQueue(start: usize, end: usize, bounce: i32): Draw {
    Sampler.reach(bounce)
    const row = Sampler.row(bounce)
    Path.padQueue(end)
    for (let cursor = start, draw = firstDraw; cursor < end; cursor += 16, draw = draw.next.next.next.next) {
      draw.fillFour(
        Draw.numbersOf(load<Path>(cursor), row),
        Draw.numbersOf(load<Path>(cursor, 4), row),
        Draw.numbersOf(load<Path>(cursor, 8), row),
        Draw.numbersOf(load<Path>(cursor, 12), row),
      )
    }
    return firstDraw
  }
}

export const firstDraw = changetype<Draw>(memory.data(BATCH_PATHS * offsetof<Draw>(), 64))
