// The book's recursive ray_color as a loop, over a batch of paths that all take each bounce together.
// Each step works through the queue of living paths, and returns the queue's new end.
import { Density } from './density'
import { DirectLight } from './direct-light'
import { Draw } from './draws'
import { Environment } from './environment'
import { Lamps } from './lamps'
import { Kind, Material } from './material'
import { Medium } from './medium'
import { NO_SPHERE, Path, QUEUE_BYTES } from './path'
import { Ray } from './ray'
import { playRoulette } from './roulette'
import { Scatter } from './scatter'
import { Settings } from './settings'
import { Sky } from './sky'
import { Sphere } from './sphere'
import { findNearestHits } from './traverse'
import { Vec } from './vec'

const alive = memory.data(QUEUE_BYTES)
const atMetal = memory.data(QUEUE_BYTES)
const atGlass = memory.data(QUEUE_BYTES)
const onRoughSurface = memory.data(QUEUE_BYTES)

function gatherGradient(end: usize): usize {
  let kept = alive
  for (let cursor = alive; cursor < end; cursor += 4) {
    const path = load<Path>(cursor)
    const missed = path.hit == NO_SPHERE
    // A mask, because a branch here would go either way at random.
    const light = v128.and(Vec.mul(path.throughput, Sky.gradient(path.direction)), i32x4.splat(-i32(missed)))
    path.radiance = Vec.add(path.radiance, light)
    store<Path>(kept, path)
    kept += <usize>!missed * 4
  }
  return kept
}

function gatherEnvironment(end: usize): usize {
  let kept = alive
  for (let cursor = alive; cursor < end; cursor += 4) {
    const path = load<Path>(cursor)
    if (path.hit == NO_SPHERE) {
      const place = Environment.placeOf(path.direction)
      let light = Vec.mul(path.throughput, Environment.radianceAt(place))
      if (path.density > 0 && Environment.canAim()) {
        light = Vec.scale(light, DirectLight.shareOfScattering(path, Environment.densityAt(place)))
      }
      path.radiance = Vec.add(path.radiance, light)
    } else {
      store<Path>(kept, path)
      kept += 4
    }
  }
  return kept
}

function gatherLamps(end: usize): usize {
  let kept = alive
  for (let cursor = alive; cursor < end; cursor += 4) {
    const path = load<Path>(cursor)
    const material = Material.ofSphere(path.hit)
    if (material.kind == Kind.Light) {
      const share: f32 = path.density > 0 ? DirectLight.shareOfScattering(path, Lamps.densityOfHit(path)) : 1
      path.radiance = Vec.add(path.radiance, Vec.scale(Vec.mul(path.throughput, material.color), share))
    } else {
      store<Path>(kept, path)
      kept += 4
    }
  }
  return kept
}

/** Ends the paths that have reached the sky or a lamp. */
function gatherLight(end: usize): usize {
  if (Medium.anyTinted) Medium.absorb(alive, end)
  end = Environment.exists() ? gatherEnvironment(end) : gatherGradient(end)
  return Lamps.exist() ? gatherLamps(end) : end
}

/**
 * Moves each path to its hit, and sorts the queue by the kind of material there, so that the processor can foresee
 * which way scattering branches.
 */
function arrivePaths(end: usize): void {
  for (let cursor = alive; cursor < end; cursor += 4) Sphere.arrive(load<Path>(cursor))
  let lambertianEnd = alive
  let metalEnd = atMetal
  let glassEnd = atGlass
  for (let cursor = alive; cursor < end; cursor += 4) {
    const path = load<Path>(cursor)
    const kind = Material.ofSphere(path.hit).kind
    store<Path>(lambertianEnd, path)
    store<Path>(metalEnd, path)
    store<Path>(glassEnd, path)
    lambertianEnd += <usize>(kind == Kind.Lambertian) * 4
    metalEnd += <usize>(kind == Kind.Metal) * 4
    glassEnd += <usize>(kind == Kind.Glass) * 4
  }
  for (let from = atMetal; from < metalEnd; from += 4, lambertianEnd += 4) store<Path>(lambertianEnd, load<Path>(from))
  for (let from = atGlass; from < glassEnd; from += 4, lambertianEnd += 4) store<Path>(lambertianEnd, load<Path>(from))
}

/** Chooses each path's next direction. */
function scatterPaths(end: usize, bounce: i32): usize {
  const samplesLight = DirectLight.isSampled()
  const firstDraw = Draw.forQueue(alive, end, bounce)
  let roughEnd = onRoughSurface
  for (let cursor = alive, draw = firstDraw; cursor < end; cursor += 4, draw = draw.next) {
    const path = load<Path>(cursor)
    const incoming = path.direction
    const normal = path.normal
    const material = Material.ofSphere(path.hit)
    const random = draw.numbers
    const colored = Vec.mul(path.throughput, material.colorAt(path))
    const offCoat = material.coat > 0 && Vec.z(random) < Scatter.coatChance(material, incoming, normal)
    const direction = offCoat
      ? Scatter.reflect(incoming, normal)
      : Scatter.off(material, incoming, normal, path.frontFace, random, draw.unitVector)
    if (!offCoat) path.throughput = colored
    if (Vec.isZero(direction)) path.throughput = Vec.zero()
    path.direction = direction
    if (Medium.anyTinted && material.kind == Kind.Glass && Vec.dot(direction, normal) < 0) Medium.cross(path)

    if (samplesLight) {
      path.density = 0
      if (Density.existsFor(material)) {
        path.incoming = incoming
        path.weight = colored
        // Rounding must not make it zero, which means a mirror.
        if (!offCoat) path.density = Density.of(material, incoming, normal, Vec.unit(direction)) + 1e-9
        store<Path>(roughEnd, path)
        roughEnd += 4
      }
    }
  }
  if (samplesLight) DirectLight.gather(onRoughSurface, roughEnd, bounce)
  return playRoulette(alive, end, firstDraw)
}

/** Follows the first `count` paths, whose camera rays have found their hits, to their ends. */
export function followPaths(count: i32): void {
  let end = alive
  for (let i = 0; i < count; i++) {
    const path = Path.at(i)
    if (Sky.isHidden() && path.hit == NO_SPHERE) {
      path.radiance = Sky.standIn()
    } else {
      store<Path>(end, path)
      end += 4
    }
  }
  end = gatherLight(end)
  for (let bounce = 1; bounce < Settings.maxDepth && end > alive; bounce++) {
    arrivePaths(end)
    end = scatterPaths(end, bounce)
    Ray.launchScattered(alive, end)
    findNearestHits(alive, end)
    end = gatherLight(end)
  }
}
