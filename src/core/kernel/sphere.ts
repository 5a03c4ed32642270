import { NO_SPHERE, Path } from './path'
import { Vec } from './vec'

/** A generous bound on a hit point's rounding error, as a share of the lengths that went into it. */
const HIT_ERROR: f64 = 2.3e-13

let spheres: usize = 0

export function setSpheres(address: usize): void {
  spheres = address
}

@unmanaged
export class Sphere {
  x: f64
  y: f64
  z: f64
  radius: f64

  @inline static at(index: i32): Sphere {
    return changetype<Sphere>(spheres + index * offsetof<Sphere>())
  }

  @inline coincidesWith(other: Sphere): bool {
    return this.x == other.x && this.y == other.y && this.z == other.z && abs(this.radius) == abs(other.radius)
  }

  /** Moves the path to its hit, and notes the normal that faces it. */
  @inline static arrive(path: Path): void {
    const sphere = Sphere.at(path.hit)
    const x = path.originX + path.distance * path.directionX
    const y = path.originY + path.distance * path.directionY
    const z = path.originZ + path.distance * path.directionZ
    path.originX = x
    path.originY = y
    path.originZ = z
    path.leaving = path.hit
    path.leastDistance = HIT_ERROR * (abs(x) + abs(y) + abs(z) + abs(sphere.radius) + path.distance)

    // Dividing by a negative radius turns the normal inward.
    const fromCenter = Vec.of(<f32>(x - sphere.x), <f32>(y - sphere.y), <f32>(z - sphere.z))
    const outward = f32x4.div(fromCenter, f32x4.splat(<f32>sphere.radius))
    const frontFace = Vec.dot(path.direction, outward) < 0
    path.frontFace = frontFace
    path.normal = frontFace ? outward : Vec.negate(outward)
  }

  /** Tests a sphere exactly, and records the hit if it is the path's nearest so far. */
  @inline static intersect(index: i32, path: Path): bool {
    const sphere = Sphere.at(index)
    const toX = sphere.x - path.originX
    const toY = sphere.y - path.originY
    const toZ = sphere.z - path.originZ
    const along = toX * path.directionX + toY * path.directionY + toZ * path.directionZ
    // Measuring how far the centre lies off the ray keeps the digits that b² - c would cancel
    // (Haines and others, "Precision Improvements for Ray/Sphere Intersection", 2019).
    const offX = toX - along * path.directionX
    const offY = toY - along * path.directionY
    const offZ = toZ - along * path.directionZ
    const halfChordSquared = sphere.radius * sphere.radius - (offX * offX + offY * offY + offZ * offZ)
    if (halfChordSquared <= 0) return false

    const halfChord = Math.sqrt(halfChordSquared)
    const distance = along - halfChord > path.leastDistance ? along - halfChord : along + halfChord
    if (!(distance > path.leastDistance && distance <= path.distance)) return false
    // Equal spheres tie. The first in the scene wins, so the order of testing never shows in the picture.
    if (distance == path.distance && index > path.hit) return false
    if (path.leaving != NO_SPHERE && sphere.coincidesWith(Sphere.at(path.leaving))) return false
    path.distance = distance
    path.hit = index
    return true
  }

  /** A ray that leaves a sphere inward meets it again, at the far end of a chord. No offset is needed for this. */
  @inline static intersectFromSurface(index: i32, path: Path): void {
    const sphere = Sphere.at(index)
    const along =
      (sphere.x - path.originX) * path.directionX +
      (sphere.y - path.originY) * path.directionY +
      (sphere.z - path.originZ) * path.directionZ
    if (along <= 0) return
    path.distance = 2 * along
    path.hit = index
  }
}
