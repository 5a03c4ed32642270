import { DEFAULT_FINISH, DEFAULT_RENDER } from './defaults'
import type { Material, Scene } from './types'

/** A ball of `material`, with something around it to reflect and refract. */
export const swatchScene = (material: Material, side: number): Scene => ({
  camera: { position: [0, 3.2, 7], target: [0, 0.95, 0], up: [0, 1, 0], verticalFov: 19.5, aperture: 0 },
  sky: { type: 'studio', rotation: 0, strength: 1 },
  finish: DEFAULT_FINISH,
  render: { ...DEFAULT_RENDER, width: side, height: side, samples: 48, maxDepth: 12 },
  materials: [
    { ...material, id: 'shown' },
    { id: 'ground', type: 'lambertian', color: [0.07, 0.07, 0.07], checkerColor: [0.3, 0.3, 0.3], checkerSize: 0.7 },
  ],
  spheres: [
    { center: [0, -1000, 0], radius: 1000, material: 'ground' },
    { center: [0, 1, 0], radius: 1, material: 'shown' },
  ],
})
