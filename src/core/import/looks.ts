import { interpolateViridis, schemeTableau10 } from 'd3-scale-chromatic'
import { type Color, colorToHex, hexToColor, srgbToLinear } from '../color'
import { nameGiver } from '../scene/names'
import { MATERIAL_PRESETS } from '../scene/presets'
import type { Material } from '../scene/types'
import type { Element } from './elements'

/** What rows say about their material. Rows that say the same share one. */
export interface Look {
  readonly name: string
  readonly element?: Element
  /** sRGB hex, or channels on the file's own scale. */
  readonly color?: string | Color
}

/** Real paint is neither pure white nor pure red. White would also lose its shading, and its edge on paper. */
const PAINT = { least: 0.015, most: 0.64 }

const glossy = (id: string, color: Color): Material => ({ id, type: 'lambertian', color, coat: 1 })
function paintOf({ hex }: Element): Color {
  const [red, green, blue] = hexToColor(hex)!
  const gain = Math.min(1, PAINT.most / Math.max(red, green, blue))
  const painted = (channel: number) => Math.max(PAINT.least, gain * channel)
  return [painted(red), painted(green), painted(blue)]
}

const GLASS = MATERIAL_PRESETS.find(({ type, id }) => type === 'glass' && id === 'Glass')!
const KNOWN_MATERIALS = new Map<string, Material>([
  ...MATERIAL_PRESETS.map((preset) => [preset.id.toLowerCase(), preset] as const),
  ['dielectric', GLASS],
  ['metal', { id: '', type: 'metal', color: [0.8, 0.8, 0.8], fuzz: 0.1 }],
  ['lambertian', { id: '', type: 'lambertian', color: [0.5, 0.5, 0.5] }],
])

/** The colour that stands for a material in a table. */
export const hexOf = (material: Material): string =>
  colorToHex(material.type === 'glass' ? (material.tint ?? [1, 1, 1]) : material.color)

function recolored(material: Material, color: Color): Material {
  if (hexOf(material) === colorToHex(color)) return material
  return material.type === 'glass' ? { ...material, tint: color } : { ...material, color }
}

/**
 * Makes a function that gives each look its material, under a name of its own. `definitions` are the materials that
 * the file spells out, and `fullChannel` is the value of a channel at its brightest.
 */
export function materialMaker(
  definitions: ReadonlyMap<string, Material>,
  fullChannel: number,
): (look: Look) => Material {
  const giveName = nameGiver([])
  let categories = 0
  const linear = (channel: number) => srgbToLinear(channel / fullChannel)
  const level = (channel: number) => Math.round((255 * channel) / fullChannel)
  const hexOfChannels = ([red, green, blue]: Color) =>
    `#${((level(red) << 16) | (level(green) << 8) | level(blue)).toString(16).padStart(6, '0')}`
  return ({ name, element, color: given }) => {
    const color =
      typeof given === 'string'
        ? hexToColor(given)
        : given && ([linear(given[0]), linear(given[1]), linear(given[2])] as const)
    const id = giveName(name || (typeof given === 'object' ? hexOfChannels(given) : given) || 'Spheres')
    const known = element ? undefined : (definitions.get(name) ?? KNOWN_MATERIALS.get(name.toLowerCase()))
    if (known) return { ...(color ? recolored(known, color) : known), id }
    if (color) return glossy(id, color)
    return glossy(id, element ? paintOf(element) : hexToColor(schemeTableau10[categories++ % schemeTableau10.length])!)
  }
}

/** Enough to look continuous, and few enough to browse. */
const RAMP_LEVELS = 64

/** Viridis from `least` to `most`, in materials that are named after the values that they stand for. */
export function viridisRamp(heading: string, least: number, most: number) {
  const giveName = nameGiver([])
  const span = most - least
  const materials = Array.from({ length: RAMP_LEVELS }, (_, level) => {
    const share = level / (RAMP_LEVELS - 1)
    const id = giveName(`${heading} ${Number((least + share * span).toPrecision(4))}`)
    return glossy(id, hexToColor(interpolateViridis(share))!)
  })
  const levelOf = (value: number) => (span > 0 ? Math.round(((value - least) / span) * (RAMP_LEVELS - 1)) : 0)
  return (value: number): Material => materials[levelOf(value)]
}
