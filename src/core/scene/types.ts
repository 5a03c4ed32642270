import type { Color } from '../color'
import type { Vec3 } from '../vector'

// These mirror the file (docs/file-format.md) with every default filled in. An object read from a file may also
// carry fields that Orbray does not know; edits spread the old object so that those survive a save.

export interface Camera {
  readonly position: Vec3
  readonly target: Vec3
  readonly up: Vec3
  /** Degrees over the image's whole height. */
  readonly verticalFov: number
  /** The lens's diameter. */
  readonly aperture: number
  /** Along the view axis. Absent means the distance to `target`. */
  readonly focusDistance?: number
}

export interface GradientSky {
  readonly type: 'gradient'
  readonly bottom: Color
  readonly top: Color
}

export interface SolidSky {
  readonly type: 'solid'
  readonly color: Color
}

export type Sky = GradientSky | SolidSky

export interface RenderSettings {
  readonly width: number
  readonly height: number
  readonly samples: number
  readonly seed: number
  readonly maxDepth: number
}

export interface Lambertian {
  /** Unique in a scene, and the name that people see. */
  readonly id: string
  readonly type: 'lambertian'
  readonly color: Color
}

export interface Metal {
  readonly id: string
  readonly type: 'metal'
  readonly color: Color
  readonly fuzz: number
}

export interface Glass {
  readonly id: string
  readonly type: 'glass'
  /** Inside over outside. */
  readonly ior: number
  readonly fresnel: 'schlick' | 'exact'
}

export type Material = Lambertian | Metal | Glass

export interface Sphere {
  readonly name?: string
  readonly center: Vec3
  /** Never zero. A negative radius turns the normal inward. */
  readonly radius: number
  /** A material's `id`. */
  readonly material: string
  /** Left out of the viewport and of renders. */
  readonly hidden?: boolean
  /** Cannot be picked or moved in the viewport. */
  readonly locked?: boolean
}

export interface Scene {
  readonly camera: Camera
  readonly sky: Sky
  readonly render: RenderSettings
  readonly materials: readonly Material[]
  readonly spheres: readonly Sphere[]
}
