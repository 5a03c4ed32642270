import { Vec, Vec3 } from './vec'
import { Warp } from './warp'

/** Scales the part of `vector` that lies along the surface. */
function stretch(vector: Vec3, normal: Vec3, factor: f32): Vec3 {
  const height = Vec.scale(normal, Vec.dot(vector, normal))
  return Vec.unit(Vec.add(height, Vec.scale(Vec.sub(vector, height), factor)))
}

export class Facet {
  /** Per solid angle, of `visible`'s facets. */
  static density(incoming: Vec3, normal: Vec3, slope: f32, facet: Vec3): f32 {
    const height = Vec.dot(facet, normal)
    const facing = -Vec.dot(facet, incoming)
    if (!(height > 0 && facing > 0)) return 0
    const aside = Vec.cross(facet, normal)
    const spread = Vec.dot(aside, aside) / slope + slope * height * height
    const cosIn = -Vec.dot(incoming, normal)
    const seenArea = (cosIn + Mathf.sqrt(cosIn * cosIn + slope * slope * max<f32>(0, 1 - cosIn * cosIn))) / 2
    return facing / (Mathf.PI * spread * spread * seenArea)
  }

  /**
   * The normal of the facet that a ray meets on a rough (GGX) surface. Stretched, the surface is a hemisphere, whose
   * mirror directions fill a cap evenly (Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps", 2023).
   */
  static visible(incoming: Vec3, normal: Vec3, slope: f32, u: f32, v: f32): Vec3 {
    const toEye = stretch(Vec.negate(incoming), normal, slope)
    const height: f32 = 1 - u * (1 + Vec.dot(toEye, normal))
    const aside = Vec.scale(Warp.across(normal, v), Mathf.sqrt(max<f32>(0, 1 - height * height)))
    const halfway = Vec.add(toEye, Vec.add(Vec.scale(normal, height), aside))
    return Vec.dot(halfway, toEye) > 1e-6 ? stretch(halfway, normal, slope) : normal
  }
}
