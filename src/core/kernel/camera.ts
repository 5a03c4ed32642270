import { NO_SPHERE, Path } from './path'
import { Ray } from './ray'
import { Vec } from './vec'
import { Warp } from './warp'

/** A thin lens. Written by core/render/kernel.ts as an array of f64 in this order. */
@unmanaged
export class Camera {
  x: f64
  y: f64
  z: f64
  rightX: f64
  rightY: f64
  rightZ: f64
  upX: f64
  upY: f64
  upZ: f64
  forwardX: f64
  forwardY: f64
  forwardZ: f64
  lensRadius: f64
  focusDistance: f64
  /** The side of a pixel, at a distance of 1. */
  pixelSize: f64
  imageWidth: f64
  imageHeight: f64

  @inline slopeRight(pixelX: f64): f64 {
    return (pixelX - this.imageWidth * 0.5) * this.pixelSize
  }

  @inline slopeUp(pixelY: f64): f64 {
    return (this.imageHeight * 0.5 - pixelY) * this.pixelSize
  }

  /** A random point of a pixel in x and y, and one of the unit disc, for the lens, in z and w. */
  @inline choosePoints(random: v128): v128 {
    if (this.lensRadius == 0) return random
    return v128.shuffle<f32>(random, Warp.inUnitDisc(Vec.z(random), Vec.w(random)), 0, 1, 4, 6)
  }

  /** Points a ray from the chosen point of the lens, through the chosen point of the pixel on the plane in focus. */
  @inline shoot(path: Path, pixelX: f64, pixelY: f64, chosen: v128): void {
    let right = this.slopeRight(pixelX + Vec.x(chosen))
    let up = this.slopeUp(pixelY + Vec.y(chosen))
    let lensRight: f64 = 0
    let lensUp: f64 = 0
    if (this.lensRadius > 0) {
      lensRight = this.lensRadius * Vec.z(chosen)
      lensUp = this.lensRadius * Vec.w(chosen)
      right -= lensRight / this.focusDistance
      up -= lensUp / this.focusDistance
    }
    path.originX = this.x + lensRight * this.rightX + lensUp * this.upX
    path.originY = this.y + lensRight * this.rightY + lensUp * this.upY
    path.originZ = this.z + lensRight * this.rightZ + lensUp * this.upZ
    path.leaving = NO_SPHERE
    path.leastDistance = 0
    Ray.point(
      path,
      this.forwardX + right * this.rightX + up * this.upX,
      this.forwardY + right * this.rightY + up * this.upY,
      this.forwardZ + right * this.rightZ + up * this.upZ,
    )
  }
}

export const camera = changetype<Camera>(memory.data(offsetof<Camera>(), 16))

export function cameraAddress(): usize {
  return changetype<usize>(camera)
}
