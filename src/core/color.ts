/** Linear RGB with sRGB's primaries. */
export type Color = readonly [red: number, green: number, blue: number]

export const linearToSrgb = (linear: number): number =>
  linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055

export const srgbToLinear = (encoded: number): number =>
  encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4

const levelOf = (linear: number) => Math.round(255 * linearToSrgb(Math.min(1, linear)))

/** 0xRRGGBB in sRGB. Channels above 1 are clipped. */
export const colorToLevels = (color: Color): number =>
  (levelOf(color[0]) << 16) | (levelOf(color[1]) << 8) | levelOf(color[2])

const HEX_PAIRS = Array.from({ length: 256 }, (_, level) => level.toString(16).padStart(2, '0'))

export const levelsToHex = (levels: number): string =>
  `#${HEX_PAIRS[levels >> 16]}${HEX_PAIRS[(levels >> 8) & 255]}${HEX_PAIRS[levels & 255]}`

/** `#rrggbb` in sRGB. */
export const colorToHex = (color: Color): string => levelsToHex(colorToLevels(color))

const LINEAR_OF_LEVEL = Array.from({ length: 256 }, (_, level) => srgbToLinear(level / 255))

export const levelsToColor = (levels: number): Color => [
  LINEAR_OF_LEVEL[levels >> 16],
  LINEAR_OF_LEVEL[(levels >> 8) & 255],
  LINEAR_OF_LEVEL[levels & 255],
]

/** Reads sRGB `#rrggbb` or `#rgb`, with or without the `#`. */
export function hexToColor(hex: string): Color | undefined {
  const digits = /^#?([\da-f]{6}|[\da-f]{3})$/i.exec(hex.trim())?.[1]
  if (!digits) return undefined
  return levelsToColor(parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16))
}
