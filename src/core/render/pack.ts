import type { Camera, Material, Scene, Sky } from '../scene/types'

/** What surfaces and the sky look like. */
export interface Look {
  readonly materials: readonly Material[]
  readonly sky: Sky
}

/** Everything that decides which rays are traced. */
export interface View {
  readonly camera: Camera
  readonly width: number
  readonly height: number
  readonly seed: number
  readonly maxDepth: number
}

/** A scene in the parts that change independently. A tracer is sent a part only when it is a new object. */
export interface PackedScene {
  /** x, y, z and radius of each visible sphere. */
  readonly spheres: Float64Array
  /** Each visible sphere's index into the look's materials. */
  readonly assignments: Uint32Array
  readonly look: Look
  readonly view: View
}

export function packSpheres({ spheres, materials }: Scene): Pick<PackedScene, 'spheres' | 'assignments'> {
  const visible = spheres.filter((sphere) => !sphere.hidden)
  const materialIndex = new Map(materials.map(({ id }, index) => [id, index]))
  const packed = { spheres: new Float64Array(4 * visible.length), assignments: new Uint32Array(visible.length) }
  for (let i = 0; i < visible.length; i++) {
    const { center, radius, material } = visible[i]
    packed.spheres[4 * i] = center[0]
    packed.spheres[4 * i + 1] = center[1]
    packed.spheres[4 * i + 2] = center[2]
    packed.spheres[4 * i + 3] = radius
    packed.assignments[i] = materialIndex.get(material)!
  }
  return packed
}

export function packScene(scene: Scene): PackedScene {
  const { camera, materials, sky } = scene
  const { width, height, seed, maxDepth } = scene.render
  return { ...packSpheres(scene), look: { materials, sky }, view: { camera, width, height, seed, maxDepth } }
}
