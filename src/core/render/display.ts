import { linearToSrgb } from '../color'
import { areaOf, forEachRun, type Film } from './film'

/** Fine enough that a step is a twentieth of an 8-bit level, even in the shadows. */
const STEPS = 65535
let srgbLevels: Uint8Array | undefined

/** Turns linear RGBA into 8-bit sRGB. */
export function toDisplay(colors: Float32Array, into = new Uint8Array(colors.length), offset = 0): Uint8Array {
  const levels = (srgbLevels ??= new Uint8Array(STEPS + 1).map((_, step) => 255 * linearToSrgb(step / STEPS) + 0.5))
  for (let i = 0; i < colors.length; i += 4) {
    for (let c = i; c < i + 3; c++) into[offset + c] = levels[(Math.min(1, colors[c]) * STEPS + 0.5) | 0]
    into[offset + i + 3] = 255 * colors[i + 3] + 0.5
  }
  return into
}

/** The whole picture as rows of 8-bit sRGB and alpha, from the top. */
export function filmToDisplay(film: Film): Uint8Array {
  const rgba = new Uint8Array(4 * areaOf(film))
  forEachRun(film, (run, x, y) => toDisplay(run, rgba, 4 * (y * film.width + x)))
  return rgba
}
