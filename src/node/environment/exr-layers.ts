// Which channels of an OpenEXR file are the picture.
import { isXyz } from '../../core/environment/primaries'
import { InputError } from '../../core/input-error'
import { UINT, type ExrChannel, type ExrPart } from './exr-layout'

export interface ExrLayer {
  readonly part: ExrPart
  /** What comes before the last dot in its channels' names. */
  readonly prefix: string
  /** Three colours, luminance with two chromas, or luminance alone. */
  readonly channels: readonly ExrChannel[]
  readonly hasChroma: boolean
}

/** What renderers call the finished picture. */
const FINISHED = /(^|[._ ])(combined|beauty|rgba?|finalimage)$/i
const MOST_NAMES_SHOWN = 8

/** By prefix, in the order of their first channels, and then by the rest of the name in capitals. */
function groupsOf({ channels }: ExrPart) {
  const groups = new Map<string, Map<string, ExrChannel>>()
  for (const channel of channels) {
    const dot = channel.name.lastIndexOf('.')
    const prefix = channel.name.slice(0, Math.max(0, dot))
    const group = groups.get(prefix) ?? new Map<string, ExrChannel>()
    groups.set(prefix, group.set(channel.name.slice(dot + 1).toUpperCase(), channel))
  }
  return [...groups]
}

function layersOf(part: ExrPart): ExrLayer[] {
  return groupsOf(part).flatMap(([prefix, group]) => {
    const sets = ['R G B', 'RED GREEN BLUE', 'Y RY BY']
    // Beside an X, a Y is mostly part of a vector.
    if (!group.has('X')) sets.push('Y')
    else if (part.chromaticities && isXyz(part.chromaticities)) sets.push('X Y Z')
    const names = sets.map((set) => set.split(' ')).find((set) => set.every((name) => group.has(name)))
    if (!names) return []
    return { part, prefix, channels: names.map((name) => group.get(name)!), hasChroma: names.includes('RY') }
  })
}

const listed = (names: string[]) =>
  names
    .slice(0, MOST_NAMES_SHOWN)
    .map((name) => JSON.stringify(name.slice(0, 80)))
    .join(', ') + (names.length > MOST_NAMES_SHOWN ? ', …' : '')

/** The layer without a name, or else the one named as the finished picture, or else the only one. Colour comes first. */
export function chooseLayer(parts: readonly ExrPart[]): ExrLayer {
  const all = parts.flatMap(layersOf)
  if (all.length === 0) {
    const names = parts.flatMap((part) => part.channels.map((channel) => channel.name))
    throw new InputError(`the image has neither R, G and B channels nor a Y channel, only ${listed(names)}`)
  }
  const colored = all.filter((layer) => layer.channels.length > 1)
  const layers = colored.length > 0 ? colored : all
  const unnamed = layers.filter((layer) => !layer.prefix)
  const candidates = unnamed.length > 0 ? unnamed : layers
  const finished = candidates.find((layer) => FINISHED.test(layer.prefix || layer.part.name))
  if (finished || unnamed.length > 0 || layers.length === 1) return finished ?? candidates[0]
  const names = listed(layers.map((layer) => layer.prefix))
  throw new InputError(`the image has the layers ${names} and none is "Combined"; save the sky's layer alone`)
}

/**
 * The channels in the order that DWA packs them, which hdrify must be told: each layer's R, G and B, and then the rest.
 * OpenEXR 3.1 sorts those layers by name and 3.4 by their first channel, and a file does not say which wrote it.
 */
export function dwaOrderOf({ part, prefix }: ExrLayer): ExrChannel[] {
  const triples = groupsOf(part).flatMap(([name, group]) => {
    const colors = ['R', 'G', 'B'].flatMap((color) => group.get(color) ?? [])
    const isLossy = (channel: ExrChannel) => channel.pixelType !== UINT && /[RGB]$/.test(channel.name)
    return colors.filter(isLossy).length === 3 ? { name, colors } : []
  })
  const names = triples.map(({ name }) => name)
  if (names.indexOf(prefix) !== names.toSorted().indexOf(prefix))
    throw new InputError(
      'the image has DWA-compressed layers that versions of OpenEXR order differently; save it again with ZIP or PIZ compression',
    )
  return [...new Set([...triples.flatMap(({ colors }) => colors), ...part.channels])]
}
