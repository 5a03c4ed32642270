import { create } from 'zustand'
import type { EnvironmentMap } from '../../core/environment/map'

interface EnvironmentState {
  /** The location of the scene's image. Absent when its sky has none. */
  readonly path?: string
  /** With neither this nor `error`, the image is being read. */
  readonly map?: EnvironmentMap
  readonly error?: string
}

/** The picture of the scene's image sky. `environmentOf(sky, map)` gives what lights the scene under any sky. */
export const useEnvironment = create<EnvironmentState>(() => ({}))
