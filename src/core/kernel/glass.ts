// Glass beyond the book's: its index may depend on the wavelength, and a film may colour its reflections.
import { Facet } from './facet'
import { Fusion } from './fusion'
import { Material } from './material'
import { Medium } from './medium'
import { Path } from './path'
import { Scatter } from './scatter'
import { Spectrum } from './spectrum'
import { ThinFilm } from './thin-film'
import { Vec, Vec3 } from './vec'

/** The helium d line, at which `ior` holds, in nanometres. */
const D_LINE: f32 = 587.6

export class Glass {
  /** By Cauchy's equation. */
  @inline static iorFor(path: Path, material: Material): f32 {
    if (material.dispersion == 0) return material.ior
    const wavelength = Vec.x(Spectrum.wavelengths(f32x4.splat(path.hue)))
    return max<f32>(0.001, material.ior + material.dispersion * (1 / (wavelength * wavelength) - 1 / (D_LINE * D_LINE)))
  }

  /** The index on the side of a path that has arrived, over that on the other side. */
  @inline static ratioFor(path: Path, material: Material): f32 {
    const ior = Glass.iorFor(path, material)
    return path.frontFace ? 1 / ior : ior
  }

  /** The share of each channel that is reflected. */
  static reflectance(path: Path, material: Material, cosIn: f32, ratio: f32): Vec3 {
    if (material.film == 0 || Scatter.cosOutSquared(cosIn, ratio) <= 0)
      return Vec.scale(Vec.of(1, 1, 1), Scatter.reflectance(cosIn, ratio, material.exactFresnel))
    const near: f32 = path.frontFace ? 1 : ratio
    const hue: f32 = Spectrum.isSplit && path.hasOneHue ? path.hue : -1
    return ThinFilm.reflectance(cosIn, near, material.filmIor, near / ratio, material.film, hue)
  }

  /** As `Scatter.off`, for glass that treats wavelengths differently. It also colours the path's throughput. */
  static scatter(path: Path, material: Material, random: v128): Vec3 {
    if (material.dispersion != 0) Spectrum.narrow(path)
    const incoming = path.direction
    const normal = path.normal
    const slope = material.frost * material.frost
    const facet = slope > 0 ? Facet.visible(incoming, normal, slope, Vec.y(random), Vec.z(random)) : normal
    const ratio = Glass.ratioFor(path, material)
    const cosIn = -Vec.dot(incoming, facet)
    const reflectance = Glass.reflectance(path, material, cosIn, ratio)
    const chance = Vec.sum(reflectance) / 3
    const reflects = Vec.x(random) < chance
    const share = reflects ? reflectance : Vec.sub(Vec.of(1, 1, 1), reflectance)
    path.throughput = Vec.mul(path.throughput, Vec.scale(share, 1 / (reflects ? chance : 1 - chance)))
    const direction = reflects ? Scatter.reflect(incoming, facet) : Scatter.refract(incoming, facet, cosIn, ratio)
    return slope == 0 || reflects == Vec.dot(direction, normal) > 0 ? direction : Scatter.reflect(direction, normal)
  }

  /** Whether paths must know what glass they are in. */
  @inline static isTracked(): bool {
    return Medium.anyTinted || Fusion.isOn
  }

  /** Notes where a path is, if its new direction leads through the glass that it had arrived at. */
  @inline static noteCrossing(path: Path): void {
    if (Glass.isTracked() && Vec.dot(path.direction, path.normal) < 0) Glass.cross(path)
  }

  @inline static cross(path: Path): void {
    if (Fusion.isOn) Fusion.cross(path)
    else Medium.cross(path)
  }

  /** Takes the paths of a queue, which have found their hits, through any glass on the way to a real surface. */
  @inline static travel(start: usize, end: usize): void {
    if (Fusion.isOn) Fusion.passInnerSurfaces(start, end)
    if (Medium.anyTinted) Medium.absorb(start, end)
  }
}
