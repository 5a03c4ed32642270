import { colorToHex } from '../../../core/color'
import type { Material } from '../../../core/scene/types'

/** A CSS background that hints at a material, for dots too small to be worth tracing. */
export function materialTint(material: Material): string {
  if (material.type === 'glass') return 'radial-gradient(circle, #bfe0ff14 40%, #bfe0ffcc 75%)'
  const hex = colorToHex(material.color)
  return material.type === 'metal'
    ? `linear-gradient(160deg, #fff, ${hex} 45%, color-mix(in srgb, ${hex}, #000 60%))`
    : hex
}
