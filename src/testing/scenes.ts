import { checkScene } from '../core/project/parse'

export const CAMERA = { position: [0, 1.5, 6], target: [0, 0.5, 0], verticalFov: 25 }

/** A checked scene, small and quick unless `content` says otherwise. */
export const sceneOf = (content = {}) =>
  checkScene({ camera: CAMERA, ...content, render: { width: 48, height: 32, samples: 16, ...content.render } })

export const ball = (center, radius, material = 'it') => ({ center, radius, material })

/** One sphere of each of the book's materials, on a ground. */
export const THREE_BALLS = {
  materials: [
    { id: 'ground', type: 'lambertian', color: [0.5, 0.5, 0.5] },
    { id: 'clay', type: 'lambertian', color: [0.7, 0.3, 0.2] },
    { id: 'metal', type: 'metal', color: [0.8, 0.6, 0.2], fuzz: 0.3 },
    { id: 'glass', type: 'glass' },
  ],
  spheres: [
    { center: [0, -1000, 0], radius: 1000, material: 'ground' },
    { center: [-1.2, 0.5, 0], radius: 0.5, material: 'clay' },
    { center: [0, 0.5, 0], radius: 0.5, material: 'glass' },
    { center: [1.2, 0.5, 0], radius: 0.5, material: 'metal' },
  ],
}

/** Mulberry32. */
export function seededRandom(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0
    let bits = Math.imul(seed ^ (seed >>> 15), 1 | seed)
    bits = (bits + Math.imul(bits ^ (bits >>> 7), 61 | bits)) ^ bits
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32
  }
}
