import { hexToColor } from '../color'
import type { Material } from './types'

const clay = (id: string, hex: string): Material => ({ id, type: 'lambertian', color: hexToColor(hex)! })

export const CLAYS: readonly Material[] = [
  clay('Terracotta', '#d9704a'),
  clay('Slate blue', '#5a82b8'),
  clay('Ochre', '#e3b04b'),
  clay('Sage', '#86a87c'),
  clay('Rose', '#dc8f9b'),
  clay('Porcelain', '#ece8e0'),
  clay('Charcoal', '#3a3c41'),
]

/** The metals' colours are about their reflectance head-on. */
export const MATERIAL_PRESETS: readonly Material[] = [
  { id: 'Gold', type: 'metal', color: [1, 0.77, 0.34], fuzz: 0.04 },
  { id: 'Copper', type: 'metal', color: [0.95, 0.6, 0.48], fuzz: 0.1 },
  { id: 'Chrome', type: 'metal', color: [0.66, 0.67, 0.68], fuzz: 0 },
  { id: 'Brushed steel', type: 'metal', color: [0.56, 0.57, 0.58], fuzz: 0.35 },
  { id: 'Water', type: 'glass', ior: 1.333, fresnel: 'exact' },
  { id: 'Glass', type: 'glass', ior: 1.5, fresnel: 'exact' },
  { id: 'Diamond', type: 'glass', ior: 2.417, fresnel: 'exact' },
  ...CLAYS,
]
