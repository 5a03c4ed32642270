// Skies that need no file. They are drawn for a camera on the +z side, and give a level surface about as much light
// as the gradient sky does.
import type { Color } from '../color'
import type { BuiltInSky } from '../scene/types'
import { cross, dot, normalize, type Vec3 } from '../vector'
import { directionAt, type EnvironmentMap } from './map'

const WIDTH = 1024
const HEIGHT = WIDTH / 2

/** A light of one colour, and how much of it each direction sees. */
interface Source {
  readonly color: Color
  readonly amount: (direction: Vec3) => number
}

interface Design {
  /** Colours at rising heights, where -1 is straight down and 1 straight up. */
  readonly stops: readonly (readonly [height: number, color: Color])[]
  readonly sources: readonly Source[]
}

function smoothstep(from: number, to: number, value: number): number {
  const share = Math.min(1, Math.max(0, (value - from) / (to - from)))
  return share * share * (3 - 2 * share)
}

/** A panel that faces the scene from a distance of 1, and is brightest in its middle. */
function softbox(facing: Vec3, halfWidth: number, halfHeight: number, color: Color): Source {
  const right = normalize(cross(facing, [0, 1, 0]))
  const up = cross(right, facing)
  const amount = (direction: Vec3) => {
    const depth = dot(direction, facing)
    if (depth < 0.5) return 0
    const x = Math.abs(dot(direction, right) / depth)
    const y = Math.abs(dot(direction, up) / depth)
    const inside = smoothstep(0, 0.03, halfWidth - x) * smoothstep(0, 0.03, halfHeight - y)
    return inside * (1 - 0.2 * ((x / halfWidth) ** 2 + (y / halfHeight) ** 2))
  }
  return { color, amount }
}

/** Several times the real sun's size, which softens shadows and lets caustics converge. */
function sun(toward: Vec3, color: Color): Source {
  const [outer, inner] = [4.2, 3.6].map((degrees) => Math.cos((degrees * Math.PI) / 180))
  return { color, amount: (direction) => smoothstep(outer, inner, dot(direction, toward)) }
}

/** `flatness` above 1 spreads the glow along the horizon. */
function glow(toward: Vec3, spread: number, flatness: number, color: Color): Source {
  const amount = (direction: Vec3) => {
    const rise = flatness * (direction[1] - toward[1])
    const apart = ((direction[0] - toward[0]) ** 2 + rise ** 2 + (direction[2] - toward[2]) ** 2) / spread ** 2
    return 1 / ((1 + apart) * (1 + apart))
  }
  return { color, amount }
}

const DAY_SUN = directionAt(-125, 44)
const EVENING_SUN = directionAt(-62, 11)

const DESIGNS: Record<BuiltInSky['type'], Design> = {
  studio: {
    stops: [
      [-1, [0.3, 0.29, 0.28]],
      [0, [0.42, 0.42, 0.43]],
      [0.35, [0.26, 0.27, 0.29]],
      [1, [0.2, 0.21, 0.23]],
    ],
    sources: [
      softbox(directionAt(-135, 42), 0.42, 0.3, [7.6, 7.2, 6.6]),
      softbox(directionAt(112, 22), 0.2, 0.4, [2.4, 2.6, 3]),
      softbox(directionAt(25, 55), 0.55, 0.12, [3.2, 3.2, 3.3]),
    ],
  },
  daylight: {
    stops: [
      [-1, [0.3, 0.28, 0.25]],
      [-0.1, [0.5, 0.52, 0.54]],
      [0, [0.68, 0.78, 0.88]],
      [0.1, [0.42, 0.6, 0.86]],
      [0.35, [0.2, 0.36, 0.68]],
      [1, [0.12, 0.22, 0.48]],
    ],
    sources: [sun(DAY_SUN, [260, 228, 178]), glow(DAY_SUN, 0.4, 1, [0.7, 0.62, 0.45])],
  },
  sunset: {
    stops: [
      [-1, [0.14, 0.11, 0.11]],
      [-0.1, [0.35, 0.22, 0.2]],
      [0, [0.85, 0.42, 0.27]],
      [0.08, [0.62, 0.38, 0.38]],
      [0.25, [0.3, 0.29, 0.48]],
      [1, [0.13, 0.19, 0.4]],
    ],
    sources: [sun(EVENING_SUN, [460, 215, 72]), glow(EVENING_SUN, 0.9, 3.5, [2.6, 1.05, 0.2])],
  },
}

function draw({ stops, sources }: Design): EnvironmentMap {
  const pixels = new Float32Array(4 * WIDTH * HEIGHT)
  const bearings = Array.from({ length: WIDTH }, (_, x) => directionAt(360 * ((x + 0.5) / WIDTH - 0.5), 0))
  for (let y = 0, at = 0; y < HEIGHT; y++) {
    const [, height, minusRadius] = directionAt(0, 90 - (180 * (y + 0.5)) / HEIGHT)
    const next = stops.findIndex(([stop]) => stop > height)
    const [[from, lower], [to, upper]] = [stops[next - 1], stops[next]]
    const base = lower.map((value, channel) => value + ((upper[channel] - value) * (height - from)) / (to - from))
    for (let x = 0; x < WIDTH; x++, at += 4) {
      const direction: Vec3 = [-minusRadius * bearings[x][0], height, -minusRadius * bearings[x][2]]
      for (let channel = 0; channel < 3; channel++) pixels[at + channel] = base[channel]
      for (const { color, amount } of sources) {
        const share = amount(direction)
        if (share > 0) for (let channel = 0; channel < 3; channel++) pixels[at + channel] += share * color[channel]
      }
    }
  }
  return { width: WIDTH, height: HEIGHT, pixels }
}

const drawn: Partial<Record<BuiltInSky['type'], EnvironmentMap>> = {}

export const builtInEnvironment = (name: BuiltInSky['type']): EnvironmentMap => (drawn[name] ??= draw(DESIGNS[name]))
