import { Vec, Vec3 } from './vec'
import { Warp } from './warp'

/** Scales the part of `vector` that lies along the surface. */
function stretch(vector: Vec3, normal: Vec3, factor: f32): Vec3 {
  const height = Vec.scale(normal, Vec.dot(vector, normal))
  return Vec.unit(Vec.add(height, Vec.scale(Vec.sub(vector, height), factor)))
}

export class Facet {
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
