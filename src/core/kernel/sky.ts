import { Vec, Vec3 } from './vec'

let horizon = Vec.zero()
let rise = Vec.zero()

/** A solid sky is a gradient between equal colours. */
export function setSky(
  bottomRed: f32,
  bottomGreen: f32,
  bottomBlue: f32,
  topRed: f32,
  topGreen: f32,
  topBlue: f32,
): void {
  const bottom = Vec.of(bottomRed, bottomGreen, bottomBlue)
  rise = Vec.scale(Vec.sub(Vec.of(topRed, topGreen, topBlue), bottom), 0.5)
  horizon = Vec.add(bottom, rise)
}

export class Sky {
  @inline static radiance(direction: Vec3): Vec3 {
    return Vec.add(horizon, Vec.scale(rise, Vec.y(direction)))
  }
}
