// A sky given as an equirectangular picture, and a way to aim at its bright parts. The tables that say where those
// are come from core/render/environment-tables.ts.
import { Vec, Vec3 } from './vec'
import { Warp } from './warp'

/** Linear RGBA, in rows from the zenith. */
let pixels: usize = 0
let width = 0
let height = 0

/** A grid of cells over the picture. With no rows, no part is bright enough to aim at. */
let columns = 0
let rows = 0
let rowSums: usize = 0
let columnSums: usize = 0
let densities: usize = 0

let strength = Vec.zero()
/** In whole turns. */
let rotation: f32 = 0

export function setEnvironment(address: usize, pixelsAcross: i32, pixelsDown: i32): void {
  pixels = address
  width = pixelsAcross
  height = pixelsDown
}

export function setEnvironmentTables(
  across: i32,
  down: i32,
  rowsAt: usize,
  columnsAt: usize,
  densitiesAt: usize,
): void {
  columns = across
  rows = down
  rowSums = rowsAt
  columnSums = columnsAt
  densities = densitiesAt
}

export function setEnvironmentLook(turns: f32, factor: f32): void {
  rotation = turns
  strength = Vec.of(factor, factor, factor)
}

/** Says where the sun is, with the sky's rotation. A `size` of zero means that there is none. */
export function setSun(x: f32, y: f32, z: f32, size: f32): void {
  Environment.towardSun = Vec.of(x, y, z)
  Environment.sunSize = size
}

/** atan2(y, x) in whole turns, in each lane. */
function turnsOf(y: v128, x: v128): v128 {
  const absX = f32x4.abs(x)
  const absY = f32x4.abs(y)
  const ratio = f32x4.div(f32x4.pmin(absX, absY), f32x4.pmax(f32x4.pmax(absX, absY), f32x4.splat(1e-30)))
  // Abramowitz and Stegun, 4.4.47: within 1e-5 radians.
  const square = f32x4.mul(ratio, ratio)
  let sum = f32x4.add(f32x4.mul(square, f32x4.splat(0.0208351)), f32x4.splat(-0.085133))
  sum = f32x4.add(f32x4.mul(square, sum), f32x4.splat(0.180141))
  sum = f32x4.add(f32x4.mul(square, sum), f32x4.splat(-0.3302995))
  sum = f32x4.add(f32x4.mul(square, sum), f32x4.splat(0.999866))
  let turns = f32x4.mul(f32x4.mul(ratio, sum), f32x4.splat(0.5 / Mathf.PI))
  turns = v128.bitselect(f32x4.sub(f32x4.splat(0.25), turns), turns, f32x4.gt(absY, absX))
  turns = v128.bitselect(f32x4.sub(f32x4.splat(0.5), turns), turns, f32x4.lt(x, Vec.zero()))
  return v128.or(turns, v128.and(y, f32x4.splat(-0.0)))
}

/** The index of the last of `count` rising sums that is at most `value`. Positive floats compare as integers do. */
function search(sums: usize, count: i32, value: f32): i32 {
  let found = 0
  for (let left = count; left > 1;) {
    const half = left >> 1
    found += half & -i32(load<i32>(sums + (found + half) * 4) <= reinterpret<i32>(value))
    left -= half
  }
  return found
}

/** How far `value` lies from the sum at `at` to the next. */
function between(at: usize, value: f32): f32 {
  return (value - load<f32>(at)) / (load<f32>(at, 4) - load<f32>(at))
}

function mix(from: v128, to: v128, share: f32): v128 {
  return f32x4.add(from, Vec.scale(f32x4.sub(to, from), share))
}

export class Environment {
  static towardSun: Vec3 = i32x4.splat(0)
  /** The sine of the half angle of a cone that holds the sun. */
  static sunSize: f32 = 0

  @inline static hasSun(): bool {
    return Environment.sunSize > 0
  }

  static isInSun(direction: Vec3): bool {
    const off = Vec.cross(direction, Environment.towardSun)
    return (
      Vec.dot(off, off) < Environment.sunSize * Environment.sunSize && Vec.dot(direction, Environment.towardSun) > 0
    )
  }

  @inline static exists(): bool {
    return pixels != 0
  }

  @inline static canAim(): bool {
    return pixels != 0 && rows > 0
  }

  /** Where a direction falls on the picture: x from the left and y from the top, each from 0 to 1. Its middle is -z. */
  static placeOf(direction: Vec3): v128 {
    const x = Vec.x(direction)
    const z = Vec.z(direction)
    const turns = turnsOf(Vec.of(x, Mathf.sqrt(x * x + z * z), 0), Vec.of(-z, Vec.y(direction), 1))
    const across = Vec.x(turns) + 0.5 + rotation
    return Vec.of(across - floor(across), 2 * Vec.y(turns), 0)
  }

  static radianceAt(place: v128): Vec3 {
    const x = Vec.x(place) * <f32>width - 0.5
    const y = Vec.y(place) * <f32>height - 0.5
    const column = <i32>floor(x)
    const row = <i32>floor(y)
    const left = (column < 0 ? width - 1 : column) * 16
    const right = (column + 1 >= width ? 0 : column + 1) * 16
    const above = pixels + max(row, 0) * width * 16
    const below = pixels + min(row + 1, height - 1) * width * 16
    const upper = mix(v128.load(above + left), v128.load(above + right), x - floor(x))
    const lower = mix(v128.load(below + left), v128.load(below + right), x - floor(x))
    return Vec.mul(mix(upper, lower, y - floor(y)), strength)
  }

  /** Per solid angle, of `aim`'s directions. */
  static densityAt(place: v128): f32 {
    const column = min(<i32>(Vec.x(place) * <f32>columns), columns - 1)
    const row = min(<i32>(Vec.y(place) * <f32>rows), rows - 1)
    return load<f32>(densities + (row * columns + column) * 4)
  }

  /** A random unit direction, with its density per solid angle in the fourth lane. */
  static aim(u: f32, v: f32): v128 {
    const row = search(rowSums, rows, u)
    const sums = columnSums + row * (columns + 1) * 4
    const column = search(sums, columns, v)
    // Even steps in height cover even solid angles.
    const top = Vec.x(Warp.onCircle(<f32>row / <f32>rows / 2))
    const bottom = Vec.x(Warp.onCircle(<f32>(row + 1) / <f32>rows / 2))
    const y = top + (bottom - top) * between(rowSums + row * 4, u)
    const turns = (<f32>column + between(sums + column * 4, v)) / <f32>columns - rotation
    const around = Vec.scale(Warp.onCircle(turns - floor(turns)), Mathf.sqrt(max<f32>(0, 1 - y * y)))
    return f32x4(-Vec.z(around), y, Vec.x(around), load<f32>(densities + (row * columns + column) * 4))
  }
}
