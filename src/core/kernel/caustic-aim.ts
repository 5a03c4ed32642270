// Chooses a way for light to reach a rough surface by a lens: a light, a lens, a route through that, and a direction.
import { Tree } from './bvh'
import { Environment } from './environment'
import { fan } from './fan'
import { Glass } from './glass'
import { Lamps } from './lamps'
import { Lenses } from './lenses'
import { Material } from './material'
import { NO_SPHERE, Path } from './path'
import { Ray } from './ray'
import { Kind } from './records'
import { Sphere } from './sphere'
import { Trail } from './trail'
import { Vec, Vec3 } from './vec'

/** The sine of the half angle from which a light is large enough to be found by chance. */
const LARGE_LIGHT: f32 = 0.35
const GLANCING: f32 = 0.25
/** A lens that looks smaller than this is too fine a target for a direction in f32. */
const LEAST_SIZE: f32 = 1e-4
/** Far beyond the tree, which spans about ±1. */
const SUN_DISTANCE: f32 = 1e6

/** A way through a lens. */
@unmanaged
class Route {
  /** As in a `Trail`. */
  reflections: i32
  chords: i32
  coreChords: i32
  /** How often it is taken, beside `Lenses.forwardLobe` for the way straight through. */
  weight: i32
}
const ROUTE = <u32>offsetof<Route>()
const WEIGHT_UNIT: f32 = 0.01
// prettier-ignore
const routes = memory.data<i32>([
  // A mirror or a coat: off the surface.
  0b1, 0, 0, 1,
  // Solid glass: through, off the surface, and the two rainbows.
  0b0, 1, 0, 2,
  0b1, 0, 0, 6,
  0b10, 2, 0, 6,
  0b110, 3, 0, 2,
  // Hollow glass: through, and off each of the four surfaces.
  0b0, 1, 1, 6,
  0b1, 0, 0, 6,
  0b10, 1, 0, 6,
  0b100, 1, 2, 6,
  0b1000, 2, 1, 4,
])
let firstRoute: usize = 0
let routesEnd: usize = 0
let throughWeight: f32 = 0

function weightOf(route: usize): f32 {
  const it = changetype<Route>(route)
  return <f32>it.weight * WEIGHT_UNIT + (it.reflections == 0 ? throughWeight : 0)
}

function totalWeight(): f32 {
  let total: f32 = 0
  for (let route = firstRoute; route < routesEnd; route += ROUTE) total += weightOf(route)
  return total
}

/** Readies the fan for a route, and returns the route's chance. */
function take(route: usize): f32 {
  fan.chords = <f32>changetype<Route>(route).chords
  fan.coreChords = <f32>changetype<Route>(route).coreChords
  return weightOf(route) / totalWeight()
}

/** Readies the choice of a lens. Returns whether the light, a lamp or else the sun, is worth aiming at. */
function askForLens(trail: Trail, point: Vec3, light: i32): bool {
  let toLight = Vec.scale(Environment.towardSun, SUN_DISTANCE)
  let sizeSquared = Environment.sunSize * Environment.sunSize
  let eagerness = trail.eagerness
  if (light != NO_SPHERE) {
    const lamp = Sphere.at(light)
    const radius = <f32>(lamp.radius * Tree.scale)
    toLight = Vec.sub(Ray.toTree(lamp.x, lamp.y, lamp.z), point)
    sizeSquared = (radius * radius) / Vec.dot(toLight, toLight)
    // The less a lamp lights a surface itself, the more its caustics show. Where there is a sun, the sky fills in.
    const cosine = Vec.dot(Vec.unit(toLight), trail.normal)
    if (cosine < GLANCING) eagerness *= GLANCING / max(cosine, GLANCING / 10)
  }
  eagerness *= 1 - sizeSquared / (LARGE_LIGHT * LARGE_LIGHT)
  Lenses.ask(point, trail.normal, toLight, eagerness)
  return eagerness > 0
}

/** The index outside a sphere over that inside it. */
function ratioInto(sphere: i32, path: Path): f32 {
  const ior = Glass.iorFor(path, Material.ofSphere(sphere))
  return Sphere.at(sphere).radius > 0 ? 1 / ior : ior
}

/** Readies the fan and the routes for a trail's lens. Returns whether it lies clear of both the point and the light. */
function spreadFan(trail: Trail, light: i32, path: Path): bool {
  const lens = Sphere.at(trail.lens)
  const perRadius = 1 / abs(lens.radius)
  const toLens = lens.offsetFrom(trail.x, trail.y, trail.z, perRadius)
  fan.size = 1 / Mathf.sqrt(Vec.dot(toLens, toLens))
  fan.axis = Vec.scale(toLens, fan.size)
  if (light == NO_SPHERE) {
    fan.toLight = Environment.towardSun
    fan.lensRadius = 0
    fan.lightRadius = Environment.sunSize
  } else {
    const toLight = Sphere.at(light).offsetFrom(lens.x, lens.y, lens.z, perRadius)
    fan.lensRadius = 1 / Mathf.sqrt(Vec.dot(toLight, toLight))
    fan.toLight = Vec.scale(toLight, fan.lensRadius)
    fan.lightRadius = <f32>(abs(Sphere.at(light).radius) * perRadius) * fan.lensRadius
  }

  fan.onCore = 0
  firstRoute = routes
  routesEnd = routes + ROUTE
  if (Material.ofSphere(trail.lens).kind == Kind.Glass) {
    const core = Lenses.coreOf(trail.lens)
    fan.inLens = ratioInto(trail.lens, path)
    if (core != NO_SPHERE) {
      fan.onCore = fan.inLens / <f32>(abs(Sphere.at(core).radius) * perRadius)
      fan.inCore = fan.onCore * ratioInto(core, path)
    }
    firstRoute = routes + (core == NO_SPHERE ? 1 : 5) * ROUTE
    routesEnd = routes + (core == NO_SPHERE ? 5 : 10) * ROUTE
    throughWeight = Vec.x(Lenses.forwardLobe(f32x4.splat(Vec.dot(fan.axis, fan.toLight)), f32x4.splat(fan.size)))
  }
  return fan.size > LEAST_SIZE && fan.size < 1 && fan.lensRadius < 1
}

export class CausticAim {
  /** The lamp of the last choice, or no sphere for the sun. */
  static light: i32 = NO_SPHERE

  /**
   * Chooses the lens and reflections of a trail that has been started, for a path's hue. Returns a unit direction with
   * the density of the whole choice in the fourth lane, which is zero if there is nothing to aim at.
   */
  static choose(trail: Trail, path: Path, fromLamps: bool, random: v128): v128 {
    const point = Ray.toTree(trail.x, trail.y, trail.z)
    const light = fromLamps ? Lamps.choose(point, Vec.zero(), Vec.w(random)) : NO_SPHERE
    if ((fromLamps && light == NO_SPHERE) || !askForLens(trail, point, light)) return Vec.zero()
    trail.lens = Lenses.choose(Vec.z(random))
    if (trail.lens == NO_SPHERE || !spreadFan(trail, light, path)) return Vec.zero()

    let choice = (fromLamps ? Lamps.choiceLeft : Vec.w(random)) * totalWeight()
    let route = firstRoute
    for (; route + ROUTE < routesEnd && choice >= weightOf(route); route += ROUTE) choice -= weightOf(route)
    trail.reflections = changetype<Route>(route).reflections
    CausticAim.light = light
    const chance = (fromLamps ? Lamps.chance : 1) * Lenses.chance * take(route)
    const aimed = fan.aim(Vec.x(random), Vec.y(random))
    return Vec.withW(aimed, chance * Vec.w(aimed))
  }

  /** The density with which `choose` gives this trail and light. */
  static densityOf(trail: Trail, path: Path, light: i32): f32 {
    const point = Ray.toTree(trail.x, trail.y, trail.z)
    if (!askForLens(trail, point, light)) return 0
    const chance = Lenses.chanceOf(trail.lens) * (light == NO_SPHERE ? 1 : Lamps.chanceOf(light, point, Vec.zero()))
    if (!(chance > 0) || !spreadFan(trail, light, path)) return 0
    for (let route = firstRoute; route < routesEnd; route += ROUTE) {
      if (changetype<Route>(route).reflections != trail.reflections) continue
      const density = chance * take(route) * fan.densityOf(Vec.unit(trail.direction))
      return density > 0 ? density : 0
    }
    return 0
  }
}
