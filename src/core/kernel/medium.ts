// Tinted glass absorbs along a ray's way through it (Beer-Lambert), so a path must know which glass it is in. It keeps
// the materials of the innermost four, each as its index plus one, with the innermost first and zero for open air.
import { Material } from './material'
import { NO_SPHERE, Path } from './path'
import { Vec, Vec3 } from './vec'

/** For powers of at most zero. */
function twoToThe(power: v128): v128 {
  const limited = f32x4.pmax(f32x4.splat(-100), power)
  const whole = f32x4.nearest(limited)
  const part = f32x4.sub(limited, whole)
  let sum = f32x4.add(f32x4.mul(part, f32x4.splat(0.0013333558)), f32x4.splat(0.009618129))
  sum = f32x4.add(f32x4.mul(part, sum), f32x4.splat(0.05550411))
  sum = f32x4.add(f32x4.mul(part, sum), f32x4.splat(0.2402265))
  sum = f32x4.add(f32x4.mul(part, sum), f32x4.splat(0.6931472))
  sum = f32x4.add(f32x4.mul(part, sum), f32x4.splat(1))
  return i32x4.add(sum, i32x4.shl(i32x4.trunc_sat_f32x4_s(whole), 23))
}

export class Medium {
  /** Without tinted glass, none of this needs doing. */
  static anyTinted: bool = false
  static atCamera: v128 = i32x4.splat(0)

  /** Notes that a path has gone through the surface that it had arrived at. */
  static cross(path: Path): void {
    const entry = i32x4.splat(Material.indexOfSphere(path.hit) + 1)
    const media = path.media
    if (path.frontFace) {
      path.media = v128.shuffle<i32>(entry, media, 0, 4, 5, 6)
    } else {
      // Where glass overlaps, the one that is left need not be the innermost.
      const lane = ctz(i32x4.bitmask(i32x4.eq(media, entry)))
      const movedUp = v128.shuffle<i32>(media, Vec.zero(), 1, 2, 3, 4)
      path.media = v128.bitselect(movedUp, media, i32x4.ge_s(i32x4(0, 1, 2, 3), i32x4.splat(lane)))
    }
  }

  /** Forgets the innermost glass for as long as it has this index. */
  static leaveAll(path: Path, ior: f32): void {
    while (!Vec.isZero(path.media) && Material.at(i32x4.extract_lane(path.media, 0) - 1).ior == ior)
      path.media = v128.shuffle<i32>(path.media, Vec.zero(), 1, 2, 3, 4)
  }

  /** Dims each path of a queue by the glass between its origin and its hit. */
  static absorb(start: usize, end: usize): void {
    for (let cursor = start; cursor < end; cursor += 4) {
      const path = load<Path>(cursor)
      const entry = i32x4.extract_lane(path.media, 0)
      if (entry == 0 || path.hit == NO_SPHERE) continue
      const glass = Material.at(entry - 1)
      const tints = <f32>min(path.distance * glass.tintsPerUnit, 1e30)
      const kept: Vec3 = twoToThe(Vec.scale(glass.logTint, tints))
      path.throughput = Vec.mul(path.throughput, kept)
    }
  }
}

export function setMedia(anyTinted: bool, first: i32, second: i32, third: i32, fourth: i32): void {
  Medium.anyTinted = anyTinted
  Medium.atCamera = i32x4(first, second, third, fourth)
}
