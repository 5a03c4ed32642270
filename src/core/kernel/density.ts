import { Facet } from './facet'
import { Material } from './material'
import { Kind } from './records'
import { Scatter } from './scatter'
import { Vec, Vec3 } from './vec'

/** Metal with less fuzz than this is as good as a mirror, which a sampled light would never meet. */
const LEAST_FUZZ: f32 = 0.01
/** Likewise for frost, and for an index so near 1 that frost hardly bends a ray. */
const LEAST_FROST: f32 = 0.1
const LEAST_BEND: f32 = 0.05

/** Of the rays that a frosted surface's facets reflect, or else refract, before any is mirrored back. */
function offFacets(material: Material, incoming: Vec3, normal: Vec3, ratio: f32, outgoing: Vec3, reflects: bool): f32 {
  const halfway = Vec.sub(outgoing, Vec.scale(incoming, reflects ? 1 : ratio))
  const lengthSquared = Vec.dot(halfway, halfway)
  const facet = Vec.scale(halfway, copysign<f32>(1, Vec.dot(halfway, normal)) / Mathf.sqrt(lengthSquared))
  const cosOut = Vec.dot(outgoing, facet)
  const density = Facet.density(incoming, normal, material.frost * material.frost, facet)
  if (density == 0 || cosOut > 0 != reflects) return 0
  const reflectance = Scatter.reflectance(-Vec.dot(incoming, facet), ratio, material.exactFresnel)
  return ((reflects ? reflectance : 1 - reflectance) * density * abs(cosOut)) / lengthSquared
}

/**
 * How densely scatter.ts sends rays into each direction, per solid angle. A material scatters in exact proportion to
 * what it reflects, so this times its colour is also the light that it reflects from that direction.
 */
export class Density {
  @inline static existsFor(material: Material): bool {
    if (material.kind == Kind.Glass)
      return material.frost >= LEAST_FROST && abs(material.ior - 1) >= LEAST_BEND && !material.isSpectral
    return material.kind == Kind.Lambertian || (material.kind == Kind.Metal && material.fuzz >= LEAST_FUZZ)
  }

  /** `outgoing` has unit length. */
  @inline static of(material: Material, incoming: Vec3, normal: Vec3, frontFace: bool, outgoing: Vec3): f32 {
    if (material.kind == Kind.Glass) return Density.ofFrost(material, incoming, normal, frontFace, outgoing)
    const cosine = Vec.dot(outgoing, normal)
    if (cosine <= 0) return 0
    if (material.kind == Kind.Metal) return Density.ofFuzz(Scatter.reflect(incoming, normal), material.fuzz, outgoing)
    if (material.coat == 0) return cosine / Mathf.PI
    return (cosine / Mathf.PI) * (1 - Scatter.coatChance(material, incoming, normal))
  }

  static ofFrost(material: Material, incoming: Vec3, normal: Vec3, frontFace: bool, outgoing: Vec3): f32 {
    const ratio: f32 = frontFace ? 1 / material.ior : material.ior
    const reflects = Vec.dot(outgoing, normal) > 0
    return (
      offFacets(material, incoming, normal, ratio, outgoing, reflects) +
      offFacets(material, incoming, normal, ratio, Scatter.reflect(outgoing, normal), reflects)
    )
  }

  /** The share of the fuzz ball's volume along a direction: (far³ - near³) / (4π fuzz³). */
  @inline static ofFuzz(mirrored: Vec3, fuzz: f32, outgoing: Vec3): f32 {
    const along = Vec.dot(mirrored, outgoing)
    const off = Vec.sub(mirrored, Vec.scale(outgoing, along))
    const halfChordSquared = fuzz * fuzz - Vec.dot(off, off)
    if (along <= 0 || halfChordSquared <= 0) return 0
    return (Mathf.sqrt(halfChordSquared) * (3 * along * along + halfChordSquared)) / (2 * Mathf.PI * fuzz * fuzz * fuzz)
  }
}
