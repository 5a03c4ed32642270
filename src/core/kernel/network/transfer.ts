// The curve on which Open Image Denoise's network sees light: a fit to the perceptually uniform encoding of Aydın and
// others, 2008. It is a straight line, then a power, then a logarithm. The constants are that library's.

/** The most light that the network was trained on, after its exposure. */
export const MOST_LIGHT: f32 = 65504

const SLOPE: f32 = 1412.83765
const POWER_START: f32 = 1.5794576e-6
const POWER_SCALE: f32 = 1.64593172
const POWER: f32 = 0.431384981
const POWER_OFFSET: f32 = -2.94139609e-3
const LOG_START: f32 = 3.22087631e-2
const LOG_SCALE: f32 = 0.192653254
const LOG_SHIFT: f32 = 6.26026094e-3
const LOG_OFFSET: f32 = 0.998620152
const TOP: f32 = LOG_SCALE * Mathf.log(MOST_LIGHT + LOG_SHIFT) + LOG_OFFSET

/** From 0 to 1. */
export function encode(light: f32): f32 {
  if (light <= POWER_START) return (SLOPE * light) / TOP
  if (light <= LOG_START) return (POWER_SCALE * Mathf.pow(light, POWER) + POWER_OFFSET) / TOP
  return (LOG_SCALE * Mathf.log(min(light, MOST_LIGHT) + LOG_SHIFT) + LOG_OFFSET) / TOP
}

const POWER_LEVEL = encode(POWER_START)
const LOG_LEVEL = encode(LOG_START)

export function decode(level: f32): f32 {
  if (level <= POWER_LEVEL) return (level * TOP) / SLOPE
  if (level <= LOG_LEVEL) return Mathf.pow((level * TOP - POWER_OFFSET) / POWER_SCALE, 1 / POWER)
  return Mathf.exp((min<f32>(level, 1) * TOP - LOG_OFFSET) / LOG_SCALE) - LOG_SHIFT
}
