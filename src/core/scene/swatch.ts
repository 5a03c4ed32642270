import { DEFAULT_RENDER, DEFAULT_SKY } from './defaults'
import type { Material, Scene } from './types'

/** A ball of `material`, with something around it to reflect and refract. */
export const swatchScene = (material: Material, side: number): Scene => ({
  camera: { position: [0, 3.2, 7], target: [0, 0.95, 0], up: [0, 1, 0], verticalFov: 19.5, aperture: 0 },
  sky: DEFAULT_SKY,
  render: { ...DEFAULT_RENDER, width: side, height: side, samples: 24, maxDepth: 12 },
  materials: [
    { ...material, id: 'shown' },
    { id: 'ground', type: 'lambertian', color: [0.12, 0.11, 0.1] },
  ],
  spheres: [
    { center: [0, -1000, 0], radius: 1000, material: 'ground' },
    { center: [0, 1, 0], radius: 1, material: 'shown' },
  ],
})
