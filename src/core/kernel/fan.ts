// The rays from a point that meet a lens and go on to a light.
//
// A ray that meets only spheres of one centre stays in a plane through the point and that centre. So it has two
// numbers: the plane's azimuth about that axis, and the angle of incidence. Few planes cut the light, and in each of
// those a scan over the incidence finds the rays that pass near it. Angles are in whole turns.
import { Vec, Vec3 } from './vec'
import { Warp } from './warp'

const TURN: f32 = 2 * Mathf.PI
const FIRST_POINTS = 16
const LATER_POINTS = 8
const MOST_SCANS = 4
/** A stretch is scanned again while the doubt about where its rays go is more than this share of the light's size. */
const FINE_ENOUGH: f32 = 0.25
/** Covers f32's rounding of where a ray goes. */
const LEAST_DOUBT: f32 = 1e-5

/** For each point of a scan, with a spare place before the first. */
const misses = memory.data(4 * (FIRST_POINTS + 8), 16) + 16
const aheads = memory.data(4 * (FIRST_POINTS + 4), 16)
const sines = memory.data(4 * (FIRST_POINTS + 4), 16)
/** For each cell between two points. Starts and lengths are of the stretch worth aiming at, as shares of the cell. */
const starts = memory.data(4 * FIRST_POINTS, 16)
const lengths = memory.data(4 * FIRST_POINTS, 16)
const doubts = memory.data(4 * FIRST_POINTS, 16)
const weights = memory.data(4 * FIRST_POINTS, 16)

/** Beyond ±1 it is a quarter turn (Abramowitz and Stegun, 4.4.46). */
function arcsines(values: v128): v128 {
  const x = f32x4.pmin(f32x4.abs(values), f32x4.splat(1))
  let sum = f32x4.add(Vec.scale(x, -0.0012624911), f32x4.splat(0.00667009))
  sum = f32x4.add(f32x4.mul(x, sum), f32x4.splat(-0.017088126))
  sum = f32x4.add(f32x4.mul(x, sum), f32x4.splat(0.03089188))
  sum = f32x4.add(f32x4.mul(x, sum), f32x4.splat(-0.050174303))
  sum = f32x4.add(f32x4.mul(x, sum), f32x4.splat(0.08897899))
  sum = f32x4.add(f32x4.mul(x, sum), f32x4.splat(-0.2145988))
  sum = f32x4.add(f32x4.mul(x, sum), f32x4.splat(1.5707963))
  const rest = Vec.scale(f32x4.mul(f32x4.sqrt(f32x4.sub(f32x4.splat(1), x)), sum), 1 / TURN)
  return v128.xor(f32x4.sub(f32x4.splat(0.25), rest), v128.and(values, f32x4.splat(-0.0)))
}

@unmanaged
export class Fan {
  /** From the point to the lens's centre, and from there to the light's. Both have unit length. */
  axis: Vec3
  toLight: Vec3
  /** The lens's radius over its distance from the point. */
  size: f32
  /** The radii of the lens and the light, over the distance between them. */
  lensRadius: f32
  lightRadius: f32
  /** The sine of incidence times these is the sine inside the lens, on its core, and inside that. Zero for no core. */
  inLens: f32
  onCore: f32
  inCore: f32
  /** How often the ray goes across the lens, and each time across its core. */
  chords: f32
  coreChords: f32

  /** With the axis, these span the plane of the light's centre and stand square to it. */
  private across: Vec3
  private aside: Vec3
  private lightAlong: f32
  private lightAcross: f32
  private widestAzimuth: f32
  /** The light's cut by the chosen plane: how far its centre is from the axis, and its radius. */
  private cutAcross: f32
  private cutRadius: f32
  private incidence: f32

  /** A random unit direction with its density per solid angle in the fourth lane, which is zero if there is none. */
  aim(u: f32, v: f32): v128 {
    this.frame()
    const turn = Warp.onCircle((2 * v - 1) * this.widestAzimuth)
    const density = this.search(Vec.x(turn), Vec.z(turn), u, false)
    if (density == 0) return Vec.zero()
    const incidence = Warp.onCircle(this.incidence)
    const sine = this.size * Vec.z(incidence)
    const outward = Vec.add(Vec.scale(this.across, Vec.x(turn)), Vec.scale(this.aside, Vec.z(turn)))
    const direction = Vec.add(Vec.scale(this.axis, Mathf.sqrt(1 - sine * sine)), Vec.scale(outward, sine))
    return Vec.withW(direction, this.perSolidAngle(density, sine, Vec.x(incidence)))
  }

  /** The density with which `aim` gives this unit direction. */
  densityOf(direction: Vec3): f32 {
    this.frame()
    const across = Vec.dot(direction, this.across)
    const aside = Vec.dot(direction, this.aside)
    const sine = copysign(Mathf.sqrt(across * across + aside * aside), across)
    const sinIn = sine / this.size
    if (!(abs(sinIn) < 1 && Vec.dot(direction, this.axis) > 0)) return 0
    this.incidence = Mathf.asin(sinIn) / TURN
    const density = this.search(across / sine, aside / sine, 0, true)
    return density > 0 ? this.perSolidAngle(density, sine, Mathf.sqrt(1 - sinIn * sinIn)) : 0
  }

  /** `density` is per turn of incidence, and `sine` is of the ray's angle to the axis. */
  @inline private perSolidAngle(density: f32, sine: f32, cosIn: f32): f32 {
    const solidAngle = (TURN * TURN * abs(sine) * this.size * cosIn) / Mathf.sqrt(1 - sine * sine)
    return density / (2 * this.widestAzimuth * solidAngle)
  }

  private frame(): void {
    const axis = this.axis
    const aside = Vec.cross(axis, this.toLight)
    const offAxis = Mathf.sqrt(Vec.dot(aside, aside))
    this.across = offAxis > 1e-6 ? Vec.unit(Vec.cross(aside, axis)) : Warp.across(axis, 0)
    this.aside = Vec.cross(axis, this.across)
    this.lightAlong = Vec.dot(axis, this.toLight)
    this.lightAcross = offAxis
    this.widestAzimuth = Vec.x(arcsines(f32x4.splat(this.lightRadius / offAxis)))
  }

  /** Follows four rays, and notes by how much each misses the light's centre, and whether the light is ahead of it. */
  @inline private follow(incidences: v128, at: i32): void {
    const sine = Warp.sines(incidences)
    const half = f32x4.splat(0.5)
    let chord = Vec.zero()
    if (this.onCore > 0) {
      const onCore = Vec.scale(sine, this.onCore)
      const passesBy = f32x4.ge(f32x4.abs(onCore), f32x4.splat(1))
      const inCore = arcsines(v128.bitselect(onCore, Vec.scale(sine, this.inCore), passesBy))
      const inShell = f32x4.sub(arcsines(onCore), arcsines(Vec.scale(sine, this.inLens)))
      chord = f32x4.add(Vec.scale(inShell, 2), Vec.scale(f32x4.sub(half, Vec.scale(inCore, 2)), this.coreChords))
    } else if (this.chords > 0) {
      chord = f32x4.sub(half, Vec.scale(arcsines(Vec.scale(sine, this.inLens)), 2))
    }
    // `chord` is the angle that one passage spans at the centre.
    const bend = f32x4.add(Vec.scale(chord, this.chords), f32x4.sub(f32x4.add(incidences, incidences), half))
    const heading = f32x4.sub(arcsines(Vec.scale(sine, this.size)), bend)
    const x = Warp.cosines(heading)
    const y = Warp.sines(heading)
    // The ray leaves as far from the centre as it came.
    const offset = f32x4.sub(Vec.scale(x, this.cutAcross), Vec.scale(y, this.lightAlong))
    v128.store(misses + at, f32x4.sub(offset, Vec.scale(sine, this.lensRadius)))
    v128.store(aheads + at, f32x4.add(Vec.scale(x, this.lightAlong), Vec.scale(y, this.cutAcross)))
    v128.store(sines + at, f32x4.abs(sine))
  }

  /** Finds each cell's stretch, taking the miss to be straight within it. Returns a bit for each cell that has one. */
  private scan(from: f32, step: f32, points: i32): i32 {
    for (let point = 0; point < points; point += 4) {
      const steps = f32x4.add(f32x4.splat(<f32>point), f32x4(0, 1, 2, 3))
      this.follow(f32x4.add(f32x4.splat(from), Vec.scale(steps, step)), 4 * point)
    }
    const last = misses + 4 * (points - 1)
    store<f32>(misses - 4, 3 * (load<f32>(misses) - load<f32>(misses + 4)) + load<f32>(misses + 8))
    store<f32>(last + 4, 3 * (load<f32>(last) - load<f32>(last - 4)) + load<f32>(last - 8))

    const one = f32x4.splat(1)
    let found = 0
    for (let at = 0; at < 4 * points; at += 16) {
      const miss = v128.load(misses + at)
      const next = v128.load(misses + at, 4)
      const slope = f32x4.sub(next, miss)
      const bendBefore = f32x4.abs(f32x4.sub(slope, f32x4.sub(miss, v128.load(misses + at - 4))))
      const bendAfter = f32x4.abs(f32x4.sub(slope, f32x4.sub(v128.load(misses + at, 8), next)))
      // Twice as far as a parabola strays from its chord.
      const doubt = Vec.scale(f32x4.pmax(bendBefore, bendAfter), 0.25)
      const reach = f32x4.add(doubt, f32x4.splat(this.cutRadius + LEAST_DOUBT))
      const run = f32x4.div(f32x4.splat(-1), slope)
      const first = f32x4.mul(f32x4.add(miss, reach), run)
      const second = f32x4.mul(f32x4.sub(miss, reach), run)
      const start = f32x4.pmax(Vec.zero(), f32x4.pmin(first, second))
      const length = f32x4.sub(f32x4.pmin(one, f32x4.pmax(first, second)), start)
      const isAhead = f32x4.gt(f32x4.pmax(v128.load(aheads + at), v128.load(aheads + at, 4)), Vec.zero())
      // Rays near the axis and near the rim fill little of the point's sky.
      const sine = Vec.scale(f32x4.add(v128.load(sines + at), v128.load(sines + at, 4)), 0.5)
      const worth = f32x4.add(f32x4.mul(sine, f32x4.sub(one, f32x4.mul(sine, sine))), f32x4.splat(0.03))
      v128.store(starts + at, start)
      v128.store(lengths + at, length)
      v128.store(doubts + at, doubt)
      v128.store(weights + at, f32x4.mul(length, worth))
      found |= i32x4.bitmask(v128.and(isAhead, f32x4.gt(length, Vec.zero()))) << (at >> 2)
    }
    return found & ((1 << (points - 1)) - 1)
  }

  /**
   * Narrows the incidence down in the plane at an azimuth: by `choice`, or if it `isKnown`, to the one that is set.
   * Returns its density per turn. One walk for both keeps them in agreement.
   */
  private search(cosAzimuth: f32, sinAzimuth: f32, choice: f32, isKnown: bool): f32 {
    const offPlane = this.lightAcross * sinAzimuth
    this.cutAcross = this.lightAcross * cosAzimuth
    this.cutRadius = Mathf.sqrt(this.lightRadius * this.lightRadius - offPlane * offPlane)
    if (!(this.cutRadius > 0)) return 0

    let from: f32 = -0.25
    let width: f32 = 0.5
    let chance: f32 = 1
    for (let scans = 0, points = FIRST_POINTS; scans < MOST_SCANS; scans++, points = LATER_POINTS) {
      const step = width / <f32>(points - 1)
      let cells = this.scan(from, step, points)
      if (cells == 0) return 0
      let total: f32 = 0
      for (let rest = cells; rest != 0; rest &= rest - 1) total += load<f32>(weights + 4 * ctz(rest))

      let cell = 0
      if (isKnown) {
        cell = min(points - 2, <i32>((this.incidence - from) / step))
        if (((cells >> cell) & 1) == 0) return 0
      } else {
        choice *= total
        for (; (cells & (cells - 1)) != 0 && choice >= load<f32>(weights + 4 * ctz(cells)); cells &= cells - 1)
          choice -= load<f32>(weights + 4 * ctz(cells))
        cell = ctz(cells)
        choice = min<f32>(1, choice / load<f32>(weights + 4 * cell))
      }
      chance *= load<f32>(weights + 4 * cell) / total
      from += step * (<f32>cell + load<f32>(starts + 4 * cell))
      width = step * load<f32>(lengths + 4 * cell)
      if (isKnown && !(this.incidence >= from && this.incidence <= from + width)) return 0
      if (load<f32>(doubts + 4 * cell) < FINE_ENOUGH * this.lightRadius + LEAST_DOUBT) break
    }
    if (!isKnown) this.incidence = from + choice * width
    return chance / width
  }
}

export const fan = changetype<Fan>(memory.data(offsetof<Fan>(), 16))
