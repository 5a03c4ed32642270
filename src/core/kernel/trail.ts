// What a path has met since its last rough surface. If that is one lens and then a light, caustics.ts could have aimed
// the same way, and the two must share the light.
import { Glass } from './glass'
import { Material } from './material'
import { BATCH_PATHS, Path } from './path'
import { Kind } from './records'
import { Scatter } from './scatter'
import { Sphere } from './sphere'
import { Vec, Vec3 } from './vec'

/** Two passages through a hollow sphere, and one bubble more. */
const MOST_SURFACES = 9
const BROKEN = -1
/** See `Lenses.ask`. More costs time at points that get little light from lenses, and less leaves them grainy. */
const EAGERNESS: f32 = 2

@unmanaged
export class Trail {
  // The rough surface, and the ray that left it.
  normal: Vec3
  direction: Vec3
  x: f64
  y: f64
  z: f64
  density: f32
  eagerness: f32

  /** The first sphere met. */
  lens: i32
  surfaces: i32
  /** A bit for each surface that reflected the ray, but for total internal reflections, which leave no choice. */
  reflections: i32

  @inline static of(path: Path): Trail {
    return changetype<Trail>(trails + path.index * TRAIL_BYTES)
  }

  @inline get isThroughLens(): bool {
    return this.surfaces > 0
  }

  @inline end(): void {
    this.surfaces = BROKEN
  }

  /** Starts at the rough surface that a path is on. */
  @inline start(path: Path): void {
    this.normal = path.normal
    this.x = path.originX
    this.y = path.originY
    this.z = path.originZ
    // The less fuzz a metal has, the better its own scattering finds what it reflects. Frosted glass has none.
    const material = path.material
    const roughness: f32 = material.kind == Kind.Lambertian ? 1 : material.fuzz * material.fuzz
    // Grain shows as much on a dark surface, so only the way to it counts.
    const albedo = Vec.largest(f32x4.pmax(material.color, material.checkerColor))
    this.eagerness = (EAGERNESS * roughness * Vec.largest(path.weight)) / albedo
    this.surfaces = this.reflections = 0
  }

  /** Whether a trail can go on by this sphere: one of its lens's centre, or a bubble, which bends nothing. */
  admits(sphere: i32, material: Material): bool {
    if (this.surfaces == MOST_SURFACES || !material.isPolished) return false
    if (sphere == this.lens) return true
    return this.surfaces > 0 && (material.ior == 1 || Sphere.at(sphere).isConcentricWith(Sphere.at(this.lens)))
  }

  /** Notes the scattering that has just given a path its direction. */
  static note(path: Path, incoming: Vec3): void {
    const trail = Trail.of(path)
    if (path.density > 0) {
      trail.start(path)
      trail.direction = path.direction
      trail.density = path.density
      return
    }
    if (trail.surfaces == BROKEN) return
    if (trail.surfaces == 0) trail.lens = path.hit
    const material = path.material
    if (!trail.admits(path.hit, material)) return trail.end()
    const chose =
      Vec.dot(path.direction, path.normal) > 0 &&
      (material.kind != Kind.Glass ||
        Scatter.cosOutSquared(Vec.dot(incoming, path.normal), Glass.ratioFor(path, material)) > 0)
    trail.reflections |= i32(chose) << trail.surfaces++
  }
}

const TRAIL_BYTES = (<i32>offsetof<Trail>() + 15) & ~15
const trails = memory.data(2 * BATCH_PATHS * TRAIL_BYTES, 16)
