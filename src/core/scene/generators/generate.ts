import { InputError } from '../../input-error'
import { isCoordinate, isRadius } from '../../project/schema'
import { type Insertion, insertParts } from '../edits'
import { comfortableRadius } from '../free-spot'
import { nameGiver } from '../names'
import { fitPreset, MATERIAL_PRESETS } from '../presets'
import { groundOf, restOnGround } from '../ground'
import { snap } from '../transform'
import type { Material, Scene } from '../types'
import { bookPalette, GLASS, HOUSE_PALETTE, materialDrawer, type Mix } from './mix'
import { type Grid, gridSpots, type Ring, ringSpots, type Site } from './patterns'
import { seededRandom } from './random'
import { type Scatter, scatterSpots } from './scatter'

export type Pattern = 'grid' | 'ring' | 'scatter' | 'cover'

export interface Recipe extends Grid, Ring, Scatter, Mix {
  readonly pattern: Pattern
  readonly radius: number
  /** How much smaller than `radius` a sphere may be, in percent. */
  readonly variation: number
  readonly seed: number
  /** The `id` of the scene's material, or else the preset, that gets the mix's `chosen` share. */
  readonly material?: string
}

export const usualMix = (material?: string): Mix =>
  material === undefined ? { matte: 80, metal: 15, glass: 5, chosen: 0 } : { matte: 0, metal: 0, glass: 0, chosen: 100 }

/** Settings that fill the camera's view well. */
export function usualRecipe(pattern: Pattern, { camera }: Scene, material?: string): Recipe {
  const units = (count: number) => snap(count * comfortableRadius(camera), comfortableRadius(camera) / 10)
  const mix = usualMix(pattern === 'cover' ? undefined : material)
  const sizes = { radius: units(0.6), gap: units(0.6), ringRadius: units(5), side: units(24) }
  const shared = {
    pattern,
    material,
    seed: 1,
    variation: 0,
    columns: 5,
    rows: 5,
    layers: 1,
    count: 16,
    ...sizes,
    ...mix,
  }
  if (pattern === 'cover') return { ...shared, count: 480, side: 22, radius: 0.2 }
  return pattern === 'scatter' ? { ...shared, count: 200, radius: units(0.5), variation: 50 } : shared
}

/** Adds a pattern of spheres around the camera's target, and selects them. The same recipe gives the same spheres. */
export function generate(before: Scene, recipe: Recipe): Insertion {
  const scene = recipe.pattern === 'cover' ? stageCover(before) : before
  const random = seededRandom(recipe.seed)
  const [x, , z] = scene.camera.target.map((value) => snap(value, comfortableRadius(scene.camera)))
  const drawRadius = () => recipe.radius * (1 - (random() * recipe.variation) / 100)
  const site: Site = { ground: groundOf(scene.spheres), x, z, largestRadius: recipe.radius, drawRadius }
  const scatter = () => scatterSpots(recipe, site, scene.spheres, random)
  const layouts = { grid: () => gridSpots(recipe, site), ring: () => ringSpots(recipe, site), scatter, cover: scatter }
  const spots = layouts[recipe.pattern]()
  if (!spots.every(({ center, radius }) => isRadius(radius) && center.every(isCoordinate))) {
    throw new InputError('These sizes are beyond what a scene can hold (1e-30 to 1e30).')
  }

  // Materials have a stream of their own, so that changing the mix moves no sphere.
  const materialRandom = seededRandom(~recipe.seed)
  const palette = recipe.pattern === 'cover' ? bookPalette(materialRandom) : HOUSE_PALETTE
  const isChosen = ({ id }: Material) => id === recipe.material
  const preset = MATERIAL_PRESETS.find(isChosen)
  const chosen = scene.materials.find(isChosen) ?? (preset && fitPreset(preset, recipe.radius))
  const drawMaterial = materialDrawer(recipe, palette, chosen, materialRandom)
  const drawn = new Map<Material, Material>()
  const giveName = nameGiver(chosen ? [chosen.id] : [])
  const spheres = spots.map(({ center, radius }) => {
    const material = drawMaterial()
    if (!drawn.has(material))
      drawn.set(material, material === chosen ? chosen : { ...material, id: giveName(material.id) })
    return { center, radius, material: drawn.get(material)!.id }
  })
  const materials = [...drawn.values()].sort((a, b) => a.id.localeCompare(b.id, 'en', { numeric: true }))
  return insertParts(scene, { spheres, materials })
}

/** The camera and the three large spheres on the cover of *Ray Tracing in One Weekend*. */
function stageCover(scene: Scene): Scene {
  const materials: Material[] = [
    { id: 'Brown', type: 'lambertian', color: [0.4, 0.2, 0.1] },
    GLASS,
    { id: 'Bronze', type: 'metal', color: [0.7, 0.6, 0.5], fuzz: 0 },
  ]
  const ground = groundOf(scene.spheres)
  const spheres = materials.map(({ id }, nth) => ({
    name: id,
    center: restOnGround(ground, 4 * (nth - 1), 0, 1),
    radius: 1,
    material: id,
  }))
  return {
    ...insertParts(scene, { spheres, materials }).scene,
    camera: {
      ...scene.camera,
      position: [13, 2, 3],
      target: [0, 0, 0],
      up: [0, 1, 0],
      verticalFov: 20,
      aperture: 0.1,
      focusDistance: 10,
    },
  }
}
