import { interpolateViridis, schemeTableau10 } from 'd3-scale-chromatic'
import { type Color, colorToHex, colorToLevels, hexToColor, levelsToColor, levelsToHex, srgbToLinear } from '../color'
import { isPlainMaterial } from '../project/parse'
import { LIMITS } from '../scene/limits'
import { numberer, stemOf } from '../scene/names'
import { MATERIAL_PRESETS } from '../scene/presets'
import type { Material } from '../scene/types'
import type { Element } from './elements'

/** What rows say about their material. Rows that say the same share one. */
export interface Look {
  /** Empty if the rows give none. */
  readonly name: string
  /** Whether an earlier look has the same name. */
  readonly isNamesake: boolean
  readonly element?: Element
  /** What the file spells out for these rows. */
  readonly definition?: Material
  /** sRGB channels on the file's own scale. */
  readonly color?: Color
}

/** Real paint is neither pure white nor pure red. White would also lose its shading, and its edge on paper. */
const PAINT = { least: 0.015, most: 0.64 }

const UNNAMED = 'Spheres'

/** Leaves room in a name for a number after it. */
const shortened = (name: string) => name.slice(0, LIMITS.nameLength - 30)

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

const tintOf = (material: Material): Color =>
  material.type === 'glass' ? (material.tint ?? [1, 1, 1]) : material.color

/** The colour that stands for a material in a table. */
export const hexOf = (material: Material): string => colorToHex(tintOf(material))

/** Whether this is what the import makes of a bare colour, and so needs no more than its name and `hexOf` it. */
export function isImpliedByHex(material: Material): boolean {
  if (!isPlainMaterial(material) || material.coat !== 1) return false
  const levels = colorToLevels(material.color)
  const isExact = levelsToColor(levels).every((channel, at) => Object.is(channel, material.color[at]))
  return isExact && stemOf(material.id) === levelsToHex(levels)
}

const recolored = (material: Material, color: Color): Material =>
  material.type === 'glass' ? { ...material, tint: color } : { ...material, color }

/** The nearest 8-bit colour, as 0xRRGGBB. */
function nearestLevels(color: Color, fullChannel: number): number {
  const scale = 255 / fullChannel
  return (Math.round(scale * color[0]) << 16) | (Math.round(scale * color[1]) << 8) | Math.round(scale * color[2])
}

/** Names looks without a list of the names given, of which there may be a million. A name in the file is its own. */
function lookNamer(isInFile: (name: string) => boolean, fullChannel: number): (look: Look) => string {
  const number = numberer(isInFile)
  /** A bit for each 8-bit colour whose hex has been given out. */
  const given = new Uint8Array(2 ** 24 / 8)
  let unnamed = isInFile(UNNAMED) ? 1 : 0
  return ({ name, isNamesake, color }) => {
    if (name) return isNamesake ? number(shortened(name)) : name
    if (!color) return unnamed++ > 0 ? number(UNNAMED) : UNNAMED
    const levels = nearestLevels(color, fullChannel)
    const [hex, bit] = [levelsToHex(levels), 1 << (levels & 7)]
    if (given[levels >> 3] & bit || isInFile(hex)) return number(hex)
    given[levels >> 3] |= bit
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
 * Makes a function that gives each look its material, under a name of its own. `fullChannel` is the value of a channel
 * at its brightest.
 */
export function materialMaker(isInFile: (name: string) => boolean, fullChannel: number): (look: Look) => Material {
  const nameOf = lookNamer(isInFile, fullChannel)
  const linear = linearizer(fullChannel)
  const toLinear = (color: Color): Color => [linear(color[0]), linear(color[1]), linear(color[2])]
  let categories = 0
  return (look) => {
    const { name, element, definition, color } = look
    const id = nameOf(look)
    const known = element ? undefined : (definition ?? KNOWN_MATERIALS.get(name.toLowerCase()))
    if (known) {
      const isRecolored = color && nearestLevels(color, fullChannel) !== colorToLevels(tintOf(known))
      if (isRecolored) return { ...recolored(known, toLinear(color)), id }
      return known === definition && known.id === id ? known : { ...known, id }
    }
    if (color) return glossy(id, toLinear(color))
    return glossy(id, element ? paintOf(element) : hexToColor(schemeTableau10[categories++ % schemeTableau10.length])!)
  }
}

/** Enough to look continuous, and few enough to browse. */
const RAMP_LEVELS = 64

/** Viridis from `least` to `most`, in materials that are named after the values that they stand for. */
export function viridisRamp(heading: string, least: number, most: number) {
  const span = most - least
  const step = span / (RAMP_LEVELS - 1)
  // As many as tell one level from the next, however narrow the range.
  const digits = 1 + Math.ceil(Math.log10(Math.max(-least, most) / step))
  const rounded = (value: number) => (digits < 17 ? Number(value.toPrecision(Math.max(4, digits))) : value)
  const byName = new Map<string, Material>()
  const materials = Array.from({ length: RAMP_LEVELS }, (_, level) => {
    const share = level / (RAMP_LEVELS - 1)
    const id = `${shortened(heading)} ${rounded(least + share * span)}`
    if (!byName.has(id)) byName.set(id, glossy(id, hexToColor(interpolateViridis(share))!))
    return byName.get(id)!
  })
  const levelOf = (value: number) => (span > 0 ? Math.round(((value - least) / span) * (RAMP_LEVELS - 1)) : 0)
  return (value: number): Material => materials[levelOf(value)]
}
