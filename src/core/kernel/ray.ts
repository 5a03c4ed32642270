import { Quad, PADDING, Tree } from './bvh'
import { NO_SPHERE, Path } from './path'
import { Sphere } from './sphere'
import { Lanes, Vec, Vec3 } from './vec'

export class Ray {
  /** Points the path's ray along a direction of any length. */
  @inline static point(path: Path, x: f64, y: f64, z: f64): void {
    const inverseLength = 1 / Math.sqrt(x * x + y * y + z * z)
    path.directionX = x * inverseLength
    path.directionY = y * inverseLength
    path.directionZ = z * inverseLength
    path.direction = Vec.of(<f32>(x * inverseLength), <f32>(y * inverseLength), <f32>(z * inverseLength))
  }

  /** Tests the spheres that the tree will not offer, and readies the ray for the tree. */
  @inline static launch(path: Path): void {
    path.distance = Infinity
    path.hit = NO_SPHERE

    const leaving = path.leaving
    if (leaving != NO_SPHERE) Sphere.intersectFromSurface(leaving, path)
    for (let i = 0; i < Tree.giantCount; i++) {
      const giant = load<i32>(Tree.giants + i * 4)
      if (giant != leaving) Sphere.intersect(giant, path)
    }

    const origin = Ray.toTree(path.originX, path.originY, path.originZ)
    path.treeOrigin = origin
    path.slack = PADDING * Vec.sum(f32x4.abs(origin))
    Ray.shorten(path)
  }

  /** Launches every path of a queue along its `direction`. Two short loops overlap better than a long one. */
  static launchAll(start: usize, end: usize): void {
    for (let cursor = start; cursor < end; cursor += 4) {
      const path = load<Path>(cursor)
      Ray.point(path, Vec.x(path.direction), Vec.y(path.direction), Vec.z(path.direction))
    }
    for (let cursor = start; cursor < end; cursor += 4) Ray.launch(load<Path>(cursor))
  }

  @inline static toTree(x: f64, y: f64, z: f64): Vec3 {
    const scale = Tree.scale
    return Vec.of(
      <f32>((x - Tree.centerX) * scale),
      <f32>((y - Tree.centerY) * scale),
      <f32>((z - Tree.centerZ) * scale),
    )
  }

  /** The reciprocal of each component's size, kept finite so that box tests never meet 0 × ∞. */
  @inline static absInverse(direction: Vec3): Vec3 {
    return f32x4.div(f32x4.splat(1), f32x4.pmax(f32x4.abs(direction), f32x4.splat(1e-12)))
  }

  @inline static withSignsOf(direction: Vec3, sizes: Vec3): Vec3 {
    return v128.or(sizes, v128.and(direction, f32x4.splat(-0.0)))
  }

  @inline static shorten(path: Path): void {
    path.treeDistance = <f32>(path.distance * Tree.scale) * (1 + PADDING)
  }

  /** A bit for each of the quad's spheres that the ray may hit before its nearest hit so far. */
  @inline static candidatesIn(quad: Quad, path: Path): i32 {
    const at = changetype<usize>(path)
    const toX = f32x4.sub(quad.x, v128.load32_splat(at, offsetof<Path>('treeOrigin')))
    const toY = f32x4.sub(quad.y, v128.load32_splat(at, offsetof<Path>('treeOrigin') + 4))
    const toZ = f32x4.sub(quad.z, v128.load32_splat(at, offsetof<Path>('treeOrigin') + 8))
    const x = v128.load32_splat(at, offsetof<Path>('direction'))
    const y = v128.load32_splat(at, offsetof<Path>('direction') + 4)
    const z = v128.load32_splat(at, offsetof<Path>('direction') + 8)
    // The point of the ray's segment that is nearest to the centre.
    const ahead = i32x4.max_s(Lanes.dot(toX, toY, toZ, x, y, z), Vec.zero())
    const along = i32x4.min_s(ahead, v128.load32_splat(at, offsetof<Path>('treeDistance')))
    const offX = f32x4.sub(toX, f32x4.mul(along, x))
    const offY = f32x4.sub(toY, f32x4.mul(along, y))
    const offZ = f32x4.sub(toZ, f32x4.mul(along, z))
    const radius = f32x4.add(quad.radius, v128.load32_splat(at, offsetof<Path>('slack')))
    const touched = f32x4.le(Lanes.dot(offX, offY, offZ, offX, offY, offZ), f32x4.mul(radius, radius))
    const left = i32x4.eq(quad.indices, v128.load32_splat(at, offsetof<Path>('leaving')))
    return i32x4.bitmask(v128.andnot(touched, left))
  }

  @inline static confirm(candidates: i32, quad: Quad, path: Path): void {
    do {
      Sphere.intersect(quad.indexAt(ctz(candidates)), path)
      candidates &= candidates - 1
    } while (candidates != 0)
    Ray.shorten(path)
  }
}
