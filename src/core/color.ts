/** Linear RGB with sRGB's primaries. */
export type Color = readonly [red: number, green: number, blue: number]

export const linearToSrgb = (linear: number): number =>
  linear <= 0.0031308 ? 12.92 * linear : 1.055 * linear ** (1 / 2.4) - 0.055

export const srgbToLinear = (encoded: number): number =>
  encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4

/** `#rrggbb` in sRGB. Channels above 1 are clipped. */
export function colorToHex(color: Color): string {
  const digits = color.map((channel) => Math.round(255 * linearToSrgb(Math.min(1, channel))).toString(16))
  return `#${digits.map((pair) => pair.padStart(2, '0')).join('')}`
}

const LINEAR_OF_LEVEL = Array.from({ length: 256 }, (_, level) => srgbToLinear(level / 255))

/** Reads sRGB `#rrggbb` or `#rgb`, with or without the `#`. */
export function hexToColor(hex: string): Color | undefined {
  const digits = /^#?([\da-f]{6}|[\da-f]{3})$/i.exec(hex.trim())?.[1]
  if (!digits) return undefined
  const levels = parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16)
  return [LINEAR_OF_LEVEL[levels >> 16], LINEAR_OF_LEVEL[(levels >> 8) & 255], LINEAR_OF_LEVEL[levels & 255]]
}
