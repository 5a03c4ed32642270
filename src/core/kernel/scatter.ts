// Where a ray goes after a hit, as in "Ray Tracing in One Weekend" (Shirley, Black and Hollasch).
//
// `incoming` is the ray's unit direction, and `normal` is the unit normal that faces it. `random` holds uniform
// numbers in its x, y and z, and `unitVector` is a random direction. The result need not have unit length, and is zero
// if the ray is absorbed.
import { Draw } from './draw'
import { Facet } from './facet'
import { Material } from './material'
import { Kind } from './records'
import { Vec, Vec3 } from './vec'

/** A direction that rises less than this above the surface might be rounded to below it. */
const GRAZING: f32 = 1e-5

export class Scatter {
  @inline static off(kind: Kind, material: Material, incoming: Vec3, normal: Vec3, frontFace: bool, draw: Draw): Vec3 {
    if (kind == Kind.Lambertian) return Scatter.lambertian(normal, draw.unitVector)
    const random = draw.numbers
    if (kind == Kind.Metal) return Scatter.metal(incoming, normal, material.fuzz, random, draw.unitVector)
    const ratio: f32 = frontFace ? 1 / material.ior : material.ior
    if (material.frost > 0) return Scatter.frosted(incoming, normal, ratio, material, random)
    return Scatter.glass(incoming, normal, ratio, material.exactFresnel, random)
  }

  /** The normal plus a random unit vector is distributed by the cosine of its angle to the normal. */
  @inline static lambertian(normal: Vec3, unitVector: Vec3): Vec3 {
    const direction = Vec.add(normal, unitVector)
    // The random vector can cancel the normal.
    if (Vec.dot(direction, normal) < GRAZING) return normal
    return direction
  }

  @inline static metal(incoming: Vec3, normal: Vec3, fuzz: f32, random: v128, unitVector: Vec3): Vec3 {
    const mirrored = Scatter.reflect(incoming, normal)
    if (fuzz == 0) return mirrored
    // The cube root spreads the points evenly through a ball.
    const blur = Vec.scale(unitVector, fuzz * Mathf.cbrt(Vec.z(random)))
    const direction = Vec.add(mirrored, blur)
    return Vec.dot(direction, normal) > GRAZING ? direction : Vec.zero()
  }

  /** `ratio` is the index of refraction on the ray's side over the index on the other side. */
  @inline static glass(incoming: Vec3, normal: Vec3, ratio: f32, exactFresnel: bool, random: v128): Vec3 {
    const cosIn = -Vec.dot(incoming, normal)
    if (Vec.x(random) < Scatter.reflectance(cosIn, ratio, exactFresnel)) return Scatter.reflect(incoming, normal)
    return Scatter.refract(incoming, normal, cosIn, ratio)
  }

  @inline static refract(incoming: Vec3, normal: Vec3, cosIn: f32, ratio: f32): Vec3 {
    const cosOut = Mathf.sqrt(Scatter.cosOutSquared(cosIn, ratio))
    return Vec.add(Vec.scale(incoming, ratio), Vec.scale(normal, ratio * cosIn - cosOut))
  }

  /** Frosted glass is smooth glass in tiny facets. A ray that a facet sends to the wrong side is mirrored back. */
  static frosted(incoming: Vec3, normal: Vec3, ratio: f32, material: Material, random: v128): Vec3 {
    const facet = Facet.visible(incoming, normal, material.frost * material.frost, Vec.y(random), Vec.z(random))
    const direction = Scatter.glass(incoming, facet, ratio, material.exactFresnel, random)
    const reflected = Vec.dot(direction, facet) > 0
    return reflected == Vec.dot(direction, normal) > 0 ? direction : Scatter.reflect(direction, normal)
  }

  /** The chance that a lambertian's clear coat mirrors a ray before it reaches the colour below. */
  @inline static coatChance(material: Material, incoming: Vec3, normal: Vec3): f32 {
    return material.coat * Scatter.reflectance(-Vec.dot(incoming, normal), 1 / 1.5, false)
  }

  @inline static reflect(incoming: Vec3, normal: Vec3): Vec3 {
    return Vec.sub(incoming, Vec.scale(normal, 2 * Vec.dot(incoming, normal)))
  }

  /** Snell's law: the sine going out is `ratio` times the sine coming in. */
  @inline static cosOutSquared(cosIn: f32, ratio: f32): f32 {
    return 1 - ratio * ratio * (1 - cosIn * cosIn)
  }

  /** The share of light that glass reflects. */
  @inline static reflectance(cosIn: f32, ratio: f32, exactFresnel: bool): f32 {
    const cosOutSquared = Scatter.cosOutSquared(cosIn, ratio)
    // Snell's law has no solution: total internal reflection.
    if (cosOutSquared <= 0) return 1

    if (exactFresnel) {
      const cosOut = Mathf.sqrt(cosOutSquared)
      const perpendicular = (ratio * cosIn - cosOut) / (ratio * cosIn + cosOut)
      const parallel = (cosIn - ratio * cosOut) / (cosIn + ratio * cosOut)
      return (perpendicular * perpendicular + parallel * parallel) / 2
    }

    // Schlick's approximation.
    const root: f32 = (1 - ratio) / (1 + ratio)
    const headOn = root * root
    const slant: f32 = 1 - cosIn
    return headOn + (1 - headOn) * slant * slant * slant * slant * slant
  }
}
