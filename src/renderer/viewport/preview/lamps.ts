import { Vector3 } from 'three'
import type { Vec3 } from '../../../core/vector'
import { foldHeap, type Ball } from './neighbour-tree'
import { Table } from './table'

export interface Lamp extends Ball {
  readonly radiance: Vec3
}

/** So many lamps can cast shadows, if each gives at least `MAIN_SHARE` of the light. */
export const MOST_MAIN_LAMPS = 4
const MAIN_SHARE = 0.05

/** Lamps taken as one. `area` sums their squared radii, and `power` those times their radiance. */
interface Group {
  readonly center: Vector3
  readonly reach: number
  readonly area: number
  readonly power: Vector3
}

const total = ({ x, y, z }: Vector3) => x + y + z

function groupOf({ center, radius, radiance }: Lamp): Group {
  const area = radius ** 2
  return { center: new Vector3(...center), reach: 0, area, power: new Vector3(...radiance).multiplyScalar(area) }
}

function join(a: Group, b: Group): Group {
  const power = a.power.clone().add(b.power)
  const center = a.center.clone().lerp(b.center, total(b.power) / total(power) || 0)
  const reach = Math.max(...[a, b].map((part) => part.center.distanceTo(center) + part.reach))
  return { center, reach, area: a.area + b.area, power }
}

/** The lamps as the shaders read them: see lamps.glsl. */
export class LampTextures {
  readonly uniforms = {
    lampTree: new Table(4),
    lampCount: { value: 0 },
    mainLampCount: { value: 0 },
    mainLamps: { value: new Float32Array(4 * MOST_MAIN_LAMPS) },
    mainLampColors: { value: new Float32Array(3 * MOST_MAIN_LAMPS) },
  }
  /** Roughly the mean radiance that a level surface near the subject receives. */
  readonly fromAbove = new Vector3()
  /** The sum of the level directions toward them, each times its lamp's part of the channels of `fromAbove`. */
  readonly pull = new Vector3()

  get exist(): boolean {
    return this.uniforms.lampCount.value + this.uniforms.mainLampCount.value > 0
  }

  /** `subject` is the ball in which their light matters most. */
  update(lamps: readonly Lamp[], subject: Ball): void {
    const { lampTree, lampCount, mainLampCount, mainLamps, mainLampColors } = this.uniforms
    const middle = new Vector3(...subject.center)
    const sum = new Vector3()
    this.fromAbove.setScalar(0)
    this.pull.setScalar(0)
    const rated = lamps.map((lamp) => {
      const { center, area, power } = groupOf(lamp)
      const squared = Math.max(area, center.distanceToSquared(middle) + subject.radius ** 2)
      const rise = (Math.max(0, center.y - middle.y) + Math.abs(lamp.radius)) / Math.sqrt(squared)
      sum.add(power.divideScalar(squared))
      this.fromAbove.addScaledVector(power, Math.min(1, rise))
      const aside = center.sub(middle).setY(0)
      this.pull.addScaledVector(aside, (total(power) * Math.min(1, rise)) / Math.hypot(aside.length(), subject.radius))
      return { lamp, light: total(power) }
    })
    const main = rated
      .filter(({ light }) => light > MAIN_SHARE * total(sum))
      .sort((a, b) => b.light - a.light)
      .slice(0, MOST_MAIN_LAMPS)
      .map(({ lamp }) => lamp)
    mainLampCount.value = main.length
    main.forEach(({ center, radius, radiance }, slot) => {
      mainLamps.value.set([...center, Math.abs(radius)], 4 * slot)
      mainLampColors.value.set(radiance, 3 * slot)
    })

    const lesser = lamps.filter((lamp) => !main.includes(lamp))
    const numbers = lampTree.edit(4 * lesser.length)
    lampCount.value = lesser.length
    foldHeap(lesser, groupOf, join, (node, { center, reach, area, power }) =>
      numbers.set([...center, reach, ...power.clone().divideScalar(area), area], 8 * node),
    )
  }
}
