// Light reflected from the two sides of a thin film interferes. Airy's formula sums all its bounces within the film.
import { Spectrum } from './spectrum'
import { Vec, Vec3 } from './vec'
import { Warp } from './warp'

/** Enough to follow the fringes of the thickest film across the spectrum. */
const HUES = 24

/** Of the surface last met: the products of its two sides' amplitudes and the sums of their squares, for s and p. */
let productS: f32 = 0
let productP: f32 = 0
let squaresS: f32 = 0
let squaresP: f32 = 0
/** How much farther the second reflection travels, in nanometres. */
let detour: f32 = 0

function amplitude(from: f32, to: f32): f32 {
  return (from - to) / (from + to)
}

function airy(product: f32, squares: f32, cosines: v128): v128 {
  const beat = Vec.scale(cosines, 2 * product)
  const whole = f32x4.pmax(f32x4.splat(1e-12), f32x4.add(f32x4.splat(1 + product * product), beat))
  return f32x4.div(f32x4.add(f32x4.splat(squares), beat), whole)
}

function reflectances(hues: v128): v128 {
  const cosines = Warp.cosines(f32x4.div(f32x4.splat(detour), Spectrum.wavelengths(hues)))
  return Vec.scale(f32x4.add(airy(productS, squaresS, cosines), airy(productP, squaresP, cosines)), 0.5)
}

export class ThinFilm {
  /**
   * The share of each channel that is reflected, where the indices are `near`, `film` and `far` in the ray's order.
   * The ray must be able to pass. A negative `hue` stands for the whole spectrum.
   */
  static reflectance(cosIn: f32, near: f32, film: f32, far: f32, thickness: f32, hue: f32): Vec3 {
    const sineSquared = near * near * (1 - cosIn * cosIn)
    const cosFilm = Mathf.sqrt(max<f32>(1e-12, 1 - sineSquared / (film * film)))
    const cosOut = Mathf.sqrt(max<f32>(1e-12, 1 - sineSquared / (far * far)))
    const firstS = amplitude(near * cosIn, film * cosFilm)
    const firstP = amplitude(film * cosIn, near * cosFilm)
    const secondS = amplitude(film * cosFilm, far * cosOut)
    const secondP = amplitude(far * cosFilm, film * cosOut)
    productS = firstS * secondS
    productP = firstP * secondP
    squaresS = firstS * firstS + secondS * secondS
    squaresP = firstP * firstP + secondP * secondP
    detour = 2 * film * thickness * cosFilm

    let sum = Vec.zero()
    if (hue >= 0) sum = Vec.withW(reflectances(f32x4.splat(hue)), 0)
    for (let first = 0; first < HUES && hue < 0; first += 4) {
      const hues = Vec.scale(f32x4.add(f32x4.splat(<f32>first), f32x4(0.5, 1.5, 2.5, 3.5)), 1 / <f32>HUES)
      const shares = Vec.scale(reflectances(hues), 1 / <f32>HUES)
      sum = Vec.add(sum, Vec.scale(Spectrum.colorOf(Vec.x(hues)), Vec.x(shares)))
      sum = Vec.add(sum, Vec.scale(Spectrum.colorOf(Vec.y(hues)), Vec.y(shares)))
      sum = Vec.add(sum, Vec.scale(Spectrum.colorOf(Vec.z(hues)), Vec.z(shares)))
      sum = Vec.add(sum, Vec.scale(Spectrum.colorOf(Vec.w(hues)), Vec.w(shares)))
    }
    return f32x4.pmin(Vec.of(1, 1, 1), f32x4.pmax(Vec.zero(), sum))
  }
}
