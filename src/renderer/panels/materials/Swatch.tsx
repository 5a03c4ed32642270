import type { Material } from '../../../core/scene/types'
import { materialTint } from './material-tint'

export const Swatch = ({ material, size }: { material: Material; size: number }) => (
  <span
    style={{ display: 'block', width: size, height: size, borderRadius: '50%', background: materialTint(material) }}
  />
)
