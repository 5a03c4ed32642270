import { Material } from './material'
import { Kind } from './records'
import { Scatter } from './scatter'
import { Vec, Vec3 } from './vec'

/** Metal with less fuzz than this is as good as a mirror, which a sampled light would never meet. */
const LEAST_FUZZ: f32 = 0.01

/**
 * How densely scatter.ts sends rays into each direction, per solid angle. A material scatters in exact proportion to
 * what it reflects, so this times its colour is also the light that it reflects from that direction.
 */
export class Density {
  @inline static existsFor(material: Material): bool {
    return material.kind == Kind.Lambertian || (material.kind == Kind.Metal && material.fuzz >= LEAST_FUZZ)
  }

  /** `outgoing` has unit length. */
  @inline static of(material: Material, incoming: Vec3, normal: Vec3, outgoing: Vec3): f32 {
    const cosine = Vec.dot(outgoing, normal)
    if (cosine <= 0) return 0
    if (material.kind == Kind.Metal) return Density.ofFuzz(Scatter.reflect(incoming, normal), material.fuzz, outgoing)
    if (material.coat == 0) return cosine / Mathf.PI
    return (cosine / Mathf.PI) * (1 - Scatter.coatChance(material, incoming, normal))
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
