import type { EnvironmentMap } from '../environment/map'
import { InputError } from '../input-error'
import type { Scene } from '../scene/types'
import type { KernelInput } from './kernel'
import { packScene } from './pack'
import type { Stage } from './pool'

/** Packs a scene, and has one tracer build the tree for all. */
export async function prepareScene(
  stage: Stage,
  scene: Scene,
  { signal, environment }: { signal?: AbortSignal; environment?: EnvironmentMap },
): Promise<KernelInput> {
  if (scene.sky.type === 'image' && !environment)
    throw new InputError(`sky.path: ${JSON.stringify(scene.sky.path)} has not been read`)
  const packed = packScene(scene, environment)
  return { ...packed, tree: (await stage.run({ spheres: packed.spheres }, 'buildTree', null, signal)).result }
}
