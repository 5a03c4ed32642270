import { Vector3, Vector4 } from 'three'
import { groundOf, MOST_SCENERY, sceneryOf } from '../../../core/scene/surface'
import type { Camera, Scene, Sky } from '../../../core/scene/types'
import { distance, length, scale, subtract, type Vec3 } from '../../../core/vector'
import { albedoOf, NUMBERS_PER_MATERIAL, packMaterial, shadowOf } from './materials'
import { writeNeighbourTree, type Neighbour } from './neighbour-tree'
import { Table } from './table'

/** More spheres than this are a crowd. Those are not reflected, and shade only what is beside them on screen. */
const MOST_NEIGHBOURS = 2048
/** A sphere stands out of a crowd if it is this many times the mean size. */
export const CROWD_LIMIT = 3

/** How far the camera may stray, in zoom or in distances to its target, before lengths are measured afresh. */
const STRAY = 64

/**
 * The scene as the shaders read it. Places are measured from near the camera's target, in units of about its distance,
 * so that 32-bit floats serve a scene of any size, anywhere.
 */
export class SceneTextures {
  readonly uniforms = {
    spheres: new Table(4),
    sphereMaterials: new Table(1),
    materials: new Table(4),
    tree: new Table(4),
    leafCount: { value: 0 },
    crowdRadius: { value: 0 },
    giantCount: { value: 0 },
    giantPlanes: { value: new Float32Array(4 * MOST_SCENERY) },
    giantFacts: { value: new Float32Array(3 * MOST_SCENERY) },
    ground: { value: new Vector4() },
    skyHorizon: { value: new Vector3() },
    skyRise: { value: new Vector3() },
  }
  unit = NaN
  private origin: Vec3 = [0, 0, 0]
  private written?: Scene
  private giants: number[] = []
  private materialIndices = new Map<string, number>()

  toLocal(place: Vec3): Vec3 {
    return scale(subtract(place, this.origin), 1 / this.unit)
  }

  /** Writes what differs from the last scene. */
  update(scene: Scene, camera: Camera): void {
    const before = this.remeasure(camera) ? undefined : this.written
    this.written = scene
    this.writeSky(scene.sky)
    if (scene.spheres === before?.spheres && scene.materials === before.materials) return
    const sameIds =
      scene.materials === before?.materials ||
      (scene.materials.length === before?.materials.length &&
        scene.materials.every(({ id }, index) => id === before.materials[index].id))
    if (scene.materials !== before?.materials) this.writeMaterials(scene)
    if (scene.spheres !== before?.spheres || !sameIds) this.writeSpheres(scene, sameIds ? before : undefined)
    this.writeGiants(scene)
    this.writeNeighbours(scene)
  }

  private remeasure({ position, target }: Camera): boolean {
    const reach = distance(position, target)
    const serves =
      reach < STRAY * this.unit && this.unit < STRAY * reach && distance(target, this.origin) < STRAY * reach
    if (!serves) [this.origin, this.unit] = [target, reach]
    return !serves
  }

  private writeSky(sky: Sky): void {
    if (sky.type !== 'solid' && sky.type !== 'gradient') return
    const [bottom, top] = sky.type === 'solid' ? [sky.color, sky.color] : [sky.bottom, sky.top]
    const rise = this.uniforms.skyRise.value.set(...scale(subtract(top, bottom), 0.5))
    this.uniforms.skyHorizon.value.set(...bottom).add(rise)
  }

  private writeMaterials({ materials }: Scene): void {
    const numbers = this.uniforms.materials.edit((materials.length * NUMBERS_PER_MATERIAL) / 4)
    materials.forEach((material, index) => numbers.set(packMaterial(material), NUMBERS_PER_MATERIAL * index))
    this.materialIndices = new Map(materials.map(({ id }, index) => [id, index]))
  }

  /** Hidden spheres and giants get a radius of 0, which the impostors skip. */
  private writeSpheres({ spheres }: Scene, before?: Scene): void {
    const shapes = this.uniforms.spheres.edit(spheres.length)
    const materials = this.uniforms.sphereMaterials.edit(spheres.length)
    const write = (index: number) => {
      const { center, radius, hidden, material } = spheres[index]
      for (let axis = 0; axis < 3; axis++) shapes[4 * index + axis] = (center[axis] - this.origin[axis]) / this.unit
      shapes[4 * index + 3] = hidden ? 0 : radius / this.unit
      materials[index] = this.materialIndices.get(material) ?? 0
    }
    for (let index = 0; index < spheres.length; index++) if (spheres[index] !== before?.spheres[index]) write(index)
    for (const index of this.giants) if (index < spheres.length) write(index)
    this.giants = sceneryOf(spheres)
    for (const index of this.giants) shapes[4 * index + 3] = 0
  }

  private writeGiants(scene: Scene): void {
    const { giantCount, giantPlanes, giantFacts, ground } = this.uniforms
    giantCount.value = this.giants.length
    this.giants.forEach((index, slot) => {
      const sphere = scene.spheres[index]
      const [center, radius] = [this.toLocal(sphere.center), Math.abs(sphere.radius) / this.unit]
      const height = ((length(center) - radius) * (length(center) + radius)) / radius
      giantPlanes.value.set([...scale(center, 1 / radius), height], 4 * slot)
      giantFacts.value.set([1 / radius, index, Math.sign(sphere.radius)], 3 * slot)
    })
    const floor = groundOf(scene.spheres)
    if (floor) ground.value.set(...albedoOf(this.materialOf(scene, floor.material)), 1)
    else ground.value.setScalar(0)
  }

  private writeNeighbours(scene: Scene): void {
    const { spheres } = scene
    const shapes = this.uniforms.spheres.edit(spheres.length)
    let [shown, totalSize] = [0, 0]
    for (let index = 0; index < spheres.length; index++) {
      if (shapes[4 * index + 3] !== 0) shown++
      totalSize += Math.abs(shapes[4 * index + 3])
    }
    this.uniforms.crowdRadius.value = shown > MOST_NEIGHBOURS ? totalSize / shown : 0
    const leastSize = CROWD_LIMIT * this.uniforms.crowdRadius.value
    const neighbours: Neighbour[] = []
    for (let index = 0; index < spheres.length && neighbours.length < MOST_NEIGHBOURS; index++) {
      const radius = shapes[4 * index + 3]
      if (Math.abs(radius) <= leastSize) continue
      const center: Vec3 = [shapes[4 * index], shapes[4 * index + 1], shapes[4 * index + 2]]
      neighbours.push({ index, center, radius, shadow: shadowOf(this.materialOf(scene, spheres[index].material)) })
    }
    writeNeighbourTree(neighbours, this.uniforms.tree)
    this.uniforms.leafCount.value = neighbours.length
  }

  private materialOf({ materials }: Scene, id: string) {
    return materials[this.materialIndices.get(id) ?? 0]
  }
}
