import { InputError } from '../input-error'
import { serializeScene } from '../project/serialize'
import { NEW_SCENE } from '../scene/defaults'
import type { Parts } from '../scene/edits'
import { LIMITS } from '../scene/limits'
import { spreadSample } from '../spread-sample'

const MOST_SAMPLED = 4000

const bytesWith = (parts: Partial<Parts>) =>
  new TextEncoder().encode(serializeScene({ ...NEW_SCENE, materials: [], spheres: [], ...parts })).length

/** What these spheres and materials take in a scene file, judged by writing a sample of each. */
export function estimateBytes({ spheres, materials }: Parts): number {
  const scaled = (bytes: number, count: number) => (bytes - bytesWith({})) * Math.max(1, count / MOST_SAMPLED)
  return (
    scaled(bytesWith({ spheres: spreadSample(spheres, MOST_SAMPLED) }), spheres.length) +
    scaled(bytesWith({ materials: spreadSample(materials, MOST_SAMPLED) }), materials.length)
  )
}

/** Refuses an import that could not be saved. */
export function checkSceneSize(parts: Parts): void {
  if (estimateBytes(parts) <= LIMITS.fileBytes) return
  const cure = 'import fewer rows, or leave out their names or colours'
  throw new InputError(`the scene would be over the limit of ${LIMITS.fileBytes / 1e6} MB; ${cure}`, {
    option: 'columns',
  })
}
