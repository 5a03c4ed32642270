import type { EnvironmentMap } from '../environment/map'
import { haveSameIds, runningFinder } from '../scene/material-lookup'
import type { Camera, Scene, Sky } from '../scene/types'
import { packMaterials } from './pack-materials'

/** Everything that decides which rays are traced. */
export interface View {
  readonly camera: Camera
  readonly width: number
  readonly height: number
  readonly seed: number
  readonly maxDepth: number
  readonly transparent?: boolean
  readonly lightSampling?: boolean
}

/** A scene in the parts that change independently. A tracer is sent a part only when it is a new object. */
export interface PackedScene {
  /** x, y, z and radius of each visible sphere. */
  readonly spheres: Float64Array
  /** Each visible sphere's index among the materials. */
  readonly assignments: Uint32Array
  /** See pack-materials.ts. */
  readonly materials: Float32Array
  readonly sky: Sky
  readonly view: View
  /** The picture that a sky of type "image" names. */
  readonly environment?: EnvironmentMap
}

export function packSpheres({ spheres, materials }: Scene): Pick<PackedScene, 'spheres' | 'assignments'> {
  const visible = spheres.filter((sphere) => !sphere.hidden)
  const find = runningFinder(materials)
  const packed = { spheres: new Float64Array(4 * visible.length), assignments: new Uint32Array(visible.length) }
  for (let i = 0; i < visible.length; i++) {
    const { center, radius, material } = visible[i]
    packed.spheres[4 * i] = center[0]
    packed.spheres[4 * i + 1] = center[1]
    packed.spheres[4 * i + 2] = center[2]
    packed.spheres[4 * i + 3] = radius
    packed.assignments[i] = find(material)
  }
  return packed
}

export function viewOf({ camera, render }: Scene): View {
  const { width, height, seed, maxDepth, transparent, lightSampling } = render
  return { camera, width, height, seed, maxDepth, transparent, lightSampling }
}

export function packScene(scene: Scene, environment?: EnvironmentMap): PackedScene {
  const { materials, sky } = scene
  return { ...packSpheres(scene), materials: packMaterials(materials), sky, view: viewOf(scene), environment }
}

/** Packs one state of a scene after another, and gives only the parts that changed. */
export class ChangePacker {
  private scene?: Scene
  private packed: Partial<PackedScene> = {}

  pack(scene: Scene, view: View): Partial<PackedScene> {
    const { materials, sky } = scene
    const before = this.scene
    const changes: { -readonly [Part in keyof PackedScene]?: PackedScene[Part] } = { view }
    if (materials !== before?.materials) changes.materials = packMaterials(materials)
    if (sky !== before?.sky) changes.sky = sky
    if (scene.spheres !== before?.spheres || !haveSameIds(materials, before.materials)) {
      // New positions cost a new tree, and renaming a sphere or giving it another material should not.
      const { spheres, assignments } = packSpheres(scene)
      if (!sameNumbers(spheres, this.packed.spheres)) changes.spheres = spheres
      if (!sameNumbers(assignments, this.packed.assignments)) changes.assignments = assignments
    }
    this.scene = scene
    this.packed = { ...this.packed, ...changes }
    return changes
  }
}

function sameNumbers(values: ArrayLike<number>, others?: ArrayLike<number>): boolean {
  if (values.length !== others?.length) return false
  for (let i = 0; i < values.length; i++) if (values[i] !== others[i]) return false
  return true
}
