import type { Vec3 } from '../vector'

/** Light from all around, as an equirectangular picture. Its middle is -z, with +x to the right of that. */
export interface EnvironmentMap {
  readonly width: number
  readonly height: number
  /** Linear RGBA in rows from the zenith, finite and never negative. Alpha is unused. */
  readonly pixels: Float32Array
}

/** Every tracer holds a copy, so a larger picture is reduced to this when it is read. */
export const MOST_ENVIRONMENT_WIDTH = 2048

/** `azimuth` is in degrees from -z toward +x, and `elevation` in degrees above the horizon. */
export function directionAt(azimuth: number, elevation: number): Vec3 {
  const [around, up] = [(azimuth * Math.PI) / 180, (elevation * Math.PI) / 180]
  return [Math.sin(around) * Math.cos(up), Math.sin(up), -Math.cos(around) * Math.cos(up)]
}
