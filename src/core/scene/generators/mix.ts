import type { Color } from '../../color'
import type { Material } from '../types'
import type { Random } from './random'

/** Relative shares of the materials that generated spheres get. */
export interface Mix {
  readonly matte: number
  readonly metal: number
  readonly glass: number
  /** The share of one material chosen from the scene. */
  readonly chosen: number
}

/** Enough that repeats go unnoticed, and few enough to look through in the materials pane. */
const SHADES = { matte: 48, metal: 16 }

/** Draws materials at random, coloured as on the cover of *Ray Tracing in One Weekend*. */
export function materialDrawer(mix: Mix, chosen: Material | undefined, random: Random): () => Material {
  const color = (channel: () => number): Color => [tidy(channel()), tidy(channel()), tidy(channel())]
  const shades = (count: number, make: (number: number) => Material) =>
    Array.from({ length: count }, (_, nth) => make(nth + 1))
  const mattes = shades(SHADES.matte, (number) => ({
    id: `Matte ${number}`,
    type: 'lambertian',
    color: color(() => random() * random()),
  }))
  const metals = shades(SHADES.metal, (number) => ({
    id: `Metal ${number}`,
    type: 'metal',
    color: color(() => 0.5 + random() / 2),
    fuzz: tidy(random() / 2),
  }))
  const kinds: { share: number; materials: Material[] }[] = [
    { share: mix.matte, materials: mattes },
    { share: mix.metal, materials: metals },
    { share: mix.glass, materials: [GLASS] },
    ...(chosen ? [{ share: mix.chosen, materials: [chosen] }] : []),
  ]
  const total = kinds.reduce((sum, { share }) => sum + share, 0)
  return () => {
    let rest = random() * total
    const { materials } = kinds.find(({ share }) => (rest -= share) < 0) ?? kinds[0]
    return materials[Math.floor(random() * materials.length)]
  }
}

const tidy = (value: number) => Math.round(value * 1000) / 1000

export const GLASS: Material = { id: 'Glass', type: 'glass', ior: 1.5, fresnel: 'schlick' }
