import { cross, distance, length, normalize, subtract, type Vec3 } from '../vector'
import type { Camera } from './types'

export interface CameraFrame {
  readonly right: Vec3
  readonly up: Vec3
  readonly forward: Vec3
}

/** The camera's unit axes, shared by the tracer and the viewport so that both show the same view. */
export function cameraFrame(camera: Camera): CameraFrame {
  const forward = normalize(subtract(camera.target, camera.position))
  let right = cross(forward, normalize(camera.up))
  // Looking along `up` leaves the roll open. Put -z at the top, as on a map, or y when looking along z.
  if (!(length(right) > 1e-9)) right = cross(forward, Math.abs(forward[2]) < 0.9 ? [0, 0, -1] : [0, 1, 0])
  right = normalize(right)
  return { right, up: cross(right, forward), forward }
}

export const focusDistanceOf = (camera: Camera): number =>
  camera.focusDistance ?? distance(camera.position, camera.target)
