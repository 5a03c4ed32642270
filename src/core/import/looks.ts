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
  /** sRGB channels on the file's own scale. */
  readonly color?: Color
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

/** The nearest 8-bit colour, as 0xRRGGBB. */
export function levelsOf(color: Color, fullChannel: number): number {
  const scale = 255 / fullChannel
  return (Math.round(scale * color[0]) << 16) | (Math.round(scale * color[1]) << 8) | Math.round(scale * color[2])
}

const HEX_PAIRS = Array.from({ length: 256 }, (_, level) => level.toString(16).padStart(2, '0'))

/** As `nameGiver`, and a colour is named by its hex. A bit for each notes that it is taken, far faster than a set. */
function materialNamer(): (wanted: string | number) => string {
  const giveName = nameGiver([])
  const taken = new Uint8Array(2 ** 24 / 8)
  return (wanted) => {
    if (typeof wanted === 'string' && !/^#[\da-f]{6}$/.test(wanted)) return giveName(wanted)
    const levels = typeof wanted === 'string' ? parseInt(wanted.slice(1), 16) : wanted
    const hex = `#${HEX_PAIRS[levels >> 16]}${HEX_PAIRS[(levels >> 8) & 255]}${HEX_PAIRS[levels & 255]}`
    if (taken[levels >> 3] & (1 << (levels & 7))) return giveName(`${hex} 2`)
    taken[levels >> 3] |= 1 << (levels & 7)
    return hex
  }
}

/** Remembers the last channel of each 8-bit level, because powers are slow and most files have no other channels. */
function linearizer(fullChannel: number): (channel: number) => number {
  const [channels, linears] = [new Float64Array(256), new Float64Array(256)]
  return (channel) => {
    const level = Math.round((255 * channel) / fullChannel)
    if (channels[level] !== channel) linears[level] = srgbToLinear((channels[level] = channel) / fullChannel)
    return linears[level]
  }
}

/**
 * Makes a function that gives each look its material, under a name of its own. `definitions` are the materials that
 * the file spells out, and `fullChannel` is the value of a channel at its brightest.
 */
export function materialMaker(
  definitions: ReadonlyMap<string, Material>,
  fullChannel: number,
): (look: Look) => Material {
  const giveName = materialNamer()
  const linear = linearizer(fullChannel)
  let categories = 0
  return ({ name, element, color: given }) => {
    const color = given && ([linear(given[0]), linear(given[1]), linear(given[2])] as const)
    const id = giveName(name || (given ? levelsOf(given, fullChannel) : 'Spheres'))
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
