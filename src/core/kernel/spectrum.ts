// The tracer works in RGB, until a path meets glass that disperses. From there it stands for one wavelength, and takes
// that wavelength's colour. The colours ramp from blue through green to red, and each channel's mean is exactly 1, so
// white stays white.
import { Path } from './path'
import { Sampler } from './sampler'
import { Vec, Vec3 } from './vec'

/** In nanometres. These put each channel's mean near the wavelength that its sRGB primary looks like. */
const SHORTEST: f32 = 425
const SPAN: f32 = 235

/** A `hue` runs from 0, the shortest wavelength, to 1. */
export class Spectrum {
  /** Without glass that disperses, paths have no hue. */
  static isSplit: bool = false

  @inline static wavelengths(hues: v128): v128 {
    return f32x4.add(f32x4.splat(SHORTEST), Vec.scale(hues, SPAN))
  }

  @inline static colorOf(hue: f32): Vec3 {
    const red = min<f32>(3, max<f32>(0, 9 * hue - 4.5))
    const blue = min<f32>(3, max<f32>(0, 4.5 - 9 * hue))
    return Vec.of(red, 3 - red - blue, blue)
  }

  /** The hue is settled at the camera, so that the rays aimed from a path share it. */
  @inline static start(path: Path): void {
    path.hue = Sampler.drawAside(path.pixelKey, path.sampleSlot)
    path.hasOneHue = false
  }

  static narrow(path: Path): void {
    if (!path.hasOneHue) path.throughput = Vec.mul(path.throughput, Spectrum.colorOf(path.hue))
    path.hasOneHue = true
  }
}

export function setSpectrum(isSplit: bool): void {
  Spectrum.isSplit = isSplit
}
