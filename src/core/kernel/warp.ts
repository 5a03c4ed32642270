// Turns uniform random numbers into points of a disc, a sphere or a ball. Each map is continuous and keeps areas, so
// evenly spread numbers give evenly spread points, which the book's rejection loops would not.
import { Vec, Vec3 } from './vec'

export class Warp {
  /** (cos, 0, sin) of `turns` whole turns, for `turns` in [0, 1]. */
  @inline static onCircle(turns: f32): Vec3 {
    // Each lane is sin(2πx) with x folded into [-1/4, 1/4], where a short odd polynomial is exact to f32.
    const phase = f32x4.sub(f32x4.splat(turns), f32x4(0, 0.25, 0.25, 0.25))
    const folded = f32x4.sub(f32x4.splat(0.25), f32x4.abs(f32x4.sub(phase, f32x4.nearest(phase))))
    const x = v128.and(folded, i32x4(-1, 0, -1, 0))
    const x2 = f32x4.mul(x, x)
    let sum = f32x4.add(f32x4.mul(x2, f32x4.splat(39.536706)), f32x4.splat(-76.549782))
    sum = f32x4.add(f32x4.mul(x2, sum), f32x4.splat(81.601004))
    sum = f32x4.add(f32x4.mul(x2, sum), f32x4.splat(-41.341655))
    sum = f32x4.add(f32x4.mul(x2, sum), f32x4.splat(6.2831852))
    return f32x4.mul(x, sum)
  }

  /** In the plane y = 0. */
  @inline static inUnitDisc(u: f32, v: f32): Vec3 {
    return Vec.scale(Warp.onCircle(v), Mathf.sqrt(u))
  }

  /** Archimedes: a uniform height gives a uniform point on the sphere. */
  @inline static onUnitSphere(u: f32, v: f32): Vec3 {
    return f32x4.replace_lane(Vec.scale(Warp.onCircle(v), 2 * Mathf.sqrt(u * (1 - u))), 1, 1 - 2 * u)
  }

  /** A unit vector at right angles to the unit `axis`, turned about it (Duff and others, "Building an Orthonormal Basis, Revisited", 2017). */
  @inline static across(axis: Vec3, turns: f32): Vec3 {
    const x = Vec.x(axis)
    const y = Vec.y(axis)
    const z = Vec.z(axis)
    const sign = copysign<f32>(1, y)
    const a: f32 = -1 / (sign + y)
    const first = Vec.of(1 + sign * x * x * a, -sign * x, sign * x * z * a)
    const second = Vec.of(x * z * a, -z, sign + z * z * a)
    const turn = Warp.onCircle(turns)
    return Vec.add(Vec.scale(first, Vec.x(turn)), Vec.scale(second, Vec.z(turn)))
  }

  @inline static inUnitBall(u: f32, v: f32, w: f32): Vec3 {
    return Vec.scale(Warp.onUnitSphere(u, v), Mathf.cbrt(w))
  }
}
