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

interface EnvironmentSettings {
  /** Degrees about the y axis, anticlockwise seen from above. */
  readonly rotation: number
  readonly strength: number
  /** What the camera sees in place of the sky. The sky still lights the scene and shows in reflections. */
  readonly backdrop?: Color
}

export interface BuiltInSky extends EnvironmentSettings {
  readonly type: 'studio' | 'daylight' | 'sunset'
}

export interface ImageSky extends EnvironmentSettings {
  readonly type: 'image'
  /** An equirectangular .hdr or .exr file. A scene file holds a relative path, and the app an absolute one. */
  readonly path: string
}

export type Sky = GradientSky | SolidSky | BuiltInSky | ImageSky

export interface RenderSettings {
  readonly width: number
  readonly height: number
  readonly samples: number
  readonly seed: number
  readonly maxDepth: number
  /** Adaptive sampling: the picture's noise to stop at, in display levels out of 255. `samples` is then the most. */
  readonly noiseLevel?: number
  /** Seconds. */
  readonly timeLimit?: number
  /** Leaves the sky out where the camera sees it directly. */
  readonly transparent?: boolean
  /** False finds lights by chance alone, as the book does: the same picture, with much more noise. */
  readonly lightSampling?: boolean
}

export const VIEW_TRANSFORMS = ['srgb', 'filmic', 'gamma2'] as const

/** How traced light becomes a picture. It can be changed after the render. */
export interface Finish {
  /** Stops: each doubles the light. */
  readonly exposure: number
  readonly viewTransform: (typeof VIEW_TRANSFORMS)[number]
  readonly denoise: boolean
}

export interface Lambertian {
  /** Unique in a scene, and the name that people see. */
  readonly id: string
  readonly type: 'lambertian'
  readonly color: Color
  /** The strength of a clear, polished layer on top, from 0 to 1. */
  readonly coat?: number
  /** With this, squares of it alternate with `color`, as seen from above. */
  readonly checkerColor?: Color
  readonly checkerSize?: number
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
  /** What is left of white light after `tintDistance` inside. */
  readonly tint?: Color
  readonly tintDistance?: number
  /** The surface's roughness, from 0 to 1. */
  readonly frost?: number
}

export interface Light {
  readonly id: string
  readonly type: 'light'
  readonly color: Color
  readonly strength: number
}

export type Material = Lambertian | Metal | Glass | Light

export interface Sphere {
  readonly name?: string
  readonly center: Vec3
  /** Never zero. A negative radius turns the normal inward. */
  readonly radius: number
  /** A material's `id`. */
  readonly material: string
  /** Replaces the material's `color`, or a glass's `tint`. */
  readonly color?: Color
  /** Left out of the viewport and of renders. */
  readonly hidden?: boolean
  /** Cannot be picked or moved in the viewport. */
  readonly locked?: boolean
}

export interface Scene {
  readonly camera: Camera
  readonly sky: Sky
  readonly render: RenderSettings
  readonly finish: Finish
  readonly materials: readonly Material[]
  readonly spheres: readonly Sphere[]
}
