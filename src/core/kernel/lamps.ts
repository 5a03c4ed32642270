// Chooses a light sphere for a point, in proportion to the light that it may get from each. The lamps stand in a
// complete four-wide tree, so a choice among a thousand takes five steps (after Conty Estevez and Kulla, "Importance
// Sampling of Many Lights with Adaptive Tree Splitting", 2018). core/render/lamp-tree.ts builds it.
import { NO_SPHERE, Path } from './path'
import { Ray } from './ray'
import { Sphere } from './sphere'
import { Lanes, Vec, Vec3 } from './vec'
import { Warp } from './warp'

/** Four lamps, or four groups of them, in the coordinates of the sphere tree. Node n has children 4n + 1 to 4n + 4. */
@unmanaged
class Node {
  x: v128
  y: v128
  z: v128
  radius: v128
  /** Radiance times radius squared, summed. */
  power: v128
}

let nodes: usize = 0
/** The children of the lowest nodes are slots, which are numbered on from the nodes. */
let nodeCount = 0
let sphereOfSlot: usize = 0
let slotOfSphere: usize = 0
const shares = memory.data(16, 16)

export function setLamps(nodesAddress: usize, count: i32, spheresAddress: usize, slotsAddress: usize): void {
  nodes = nodesAddress
  nodeCount = count
  sphereOfSlot = spheresAddress
  slotOfSphere = slotsAddress
}

/** Writes the chances of a node's children to `shares`. They are NaN if no child can light the point. */
function weighChildren(index: i32, point: Vec3, normal: Vec3): void {
  const node = changetype<Node>(nodes + index * offsetof<Node>())
  const x = f32x4.sub(node.x, f32x4.splat(Vec.x(point)))
  const y = f32x4.sub(node.y, f32x4.splat(Vec.y(point)))
  const z = f32x4.sub(node.z, f32x4.splat(Vec.z(point)))
  const distanceSquared = Lanes.dot(x, y, z, x, y, z)
  const radiusSquared = f32x4.mul(node.radius, node.radius)
  const spreadSquared = f32x4.pmax(distanceSquared, radiusSquared)
  const height = Lanes.dot(x, y, z, f32x4.splat(Vec.x(normal)), f32x4.splat(Vec.y(normal)), f32x4.splat(Vec.z(normal)))
  const one = f32x4.splat(1)
  const cosine = Vec.isZero(normal)
    ? one
    : f32x4.pmin(f32x4.div(f32x4.add(height, node.radius), f32x4.sqrt(spreadSquared)), one)
  let weights = f32x4.pmax(Vec.zero(), f32x4.div(f32x4.mul(node.power, cosine), spreadSquared))
  // Scattering finds a lamp that surrounds the point better than any sampling.
  if (4 * index + 1 >= nodeCount) weights = v128.and(weights, f32x4.gt(distanceSquared, radiusSquared))
  v128.store(shares, f32x4.div(weights, f32x4.splat(Vec.sum(weights))))
}

/** One minus the cosine of the half angle under which a lamp is seen from a path's origin. NaN from inside it. */
function capHeight(lamp: Sphere, path: Path): f64 {
  const x = lamp.x - path.originX
  const y = lamp.y - path.originY
  const z = lamp.z - path.originZ
  const sineSquared = (lamp.radius * lamp.radius) / (x * x + y * y + z * z)
  return sineSquared / (1 + Math.sqrt(1 - sineSquared))
}

export class Lamps {
  /** Of the last choice, and what was left of its number, which is uniform again. */
  static chance: f32 = 0
  static choiceLeft: f32 = 0

  @inline static exist(): bool {
    return nodeCount > 0
  }

  /** Returns a lamp for a point in the tree's coordinates, or none. With a zero `normal`, the point faces every way. */
  @inline static choose(point: Vec3, normal: Vec3, choice: f32): i32 {
    let chance: f32 = 1
    let index = 0
    while (index < nodeCount) {
      weighChildren(index, point, normal)
      let lane = 0
      for (; lane < 3 && choice >= load<f32>(shares + lane * 4); lane++) choice -= load<f32>(shares + lane * 4)
      const share = load<f32>(shares + lane * 4)
      if (!(share > 0)) return NO_SPHERE
      // What is left of the number is uniform again, and makes the next choice.
      choice /= share
      chance *= share
      index = 4 * index + 1 + lane
    }
    Lamps.chance = chance
    Lamps.choiceLeft = choice
    return load<i32>(sphereOfSlot + (index - nodeCount) * 4)
  }

  /** The chance that `choose` gives this lamp. */
  static chanceOf(lamp: i32, point: Vec3, normal: Vec3): f32 {
    const slot = load<i32>(slotOfSphere + lamp * 4)
    if (slot == NO_SPHERE) return 0
    let chance: f32 = 1
    for (let index = nodeCount + slot; index > 0; index = (index - 1) >> 2) {
      weighChildren((index - 1) >> 2, point, normal)
      chance *= load<f32>(shares + ((index - 1) & 3) * 4)
    }
    return chance
  }

  /**
   * Points a shadow ray at a random lamp, evenly within the cone that the lamp fills. Returns the density of that
   * direction per solid angle, or zero if there is nothing to aim at.
   */
  static aim(shadow: Path, normal: Vec3, random: v128): f32 {
    const point = Ray.toTree(shadow.originX, shadow.originY, shadow.originZ)
    const goal = Lamps.choose(point, normal, Vec.z(random))
    if (goal == NO_SPHERE) return 0
    const lamp = Sphere.at(goal)
    const cap = capHeight(lamp, shadow)
    if (!(cap > 0)) return 0
    const x = lamp.x - shadow.originX
    const y = lamp.y - shadow.originY
    const z = lamp.z - shadow.originZ
    const inverseDistance = 1 / Math.sqrt(x * x + y * y + z * z)
    const axis = Vec.of(<f32>(x * inverseDistance), <f32>(y * inverseDistance), <f32>(z * inverseDistance))
    const drop = cap * Vec.x(random)
    const aside = Vec.scale(Warp.across(axis, Vec.y(random)), <f32>Math.sqrt(drop * (2 - drop)))
    const along = (1 - drop) * inverseDistance
    shadow.goal = goal
    Ray.point(shadow, along * x + Vec.x(aside), along * y + Vec.y(aside), along * z + Vec.z(aside))
    return <f32>(Lamps.chance / (2 * Math.PI * cap))
  }

  /** The density with which `aim` would have chosen the ray by which a path has hit a lamp. */
  static densityOfHit(path: Path, normal: Vec3): f32 {
    const chance = Lamps.chanceOf(path.hit, path.treeOrigin, normal)
    const density = <f32>(chance / (2 * Math.PI * capHeight(Sphere.at(path.hit), path)))
    return density > 0 ? density : 0
  }
}
