import { Environment } from './environment'
import { Settings } from './settings'
import { Vec, Vec3 } from './vec'

let horizon = Vec.zero()
let rise = Vec.zero()
let backdrop = Vec.zero()
let hasBackdrop = false

/** A solid sky is a gradient between equal colours. */
export function setGradient(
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

export function setBackdrop(given: bool, red: f32, green: f32, blue: f32): void {
  hasBackdrop = given
  backdrop = Vec.of(red, green, blue)
}

export class Sky {
  @inline static gradient(direction: Vec3): Vec3 {
    return Vec.add(horizon, Vec.scale(rise, Vec.y(direction)))
  }

  static radiance(direction: Vec3): Vec3 {
    return Environment.exists() ? Environment.radianceAt(Environment.placeOf(direction)) : Sky.gradient(direction)
  }

  /** Whether camera rays that hit nothing see `standIn` and not the sky. */
  @inline static isHidden(): bool {
    return Settings.transparent || hasBackdrop
  }

  /** With its coverage in the fourth lane. */
  @inline static standIn(): v128 {
    return Settings.transparent ? Vec.zero() : Vec.withW(backdrop, 1)
  }
}
