import { InputError } from '../input-error'
import { isRadius } from '../project/schema'
import type { Parts } from '../scene/edits'
import type { Sphere } from '../scene/types'
import { forEachIndex, type Steps } from '../steps'
import { cellReaders } from './cells'
import { checkRoles, describeMixedUnits, listHeadings, roleOf, type Roles } from './columns'
import { type Element, findElement } from './elements'
import { faultAt } from './lines'
import { paintByLook, paintByValue } from './painters'
import { checkCount, type Row, type Table } from './table'

export interface SphereOptions {
  /** Replaces the table's own. */
  readonly roles?: Roles
  readonly radiusScale?: number
  /** The column whose numbers pick the colours. */
  readonly colorBy?: number
}

export interface Imported extends Parts {
  readonly warnings: readonly string[]
}

type Draft = { -readonly [Key in keyof Sphere]: Sphere[Key] }

/** Ångströms. */
const UNKNOWN_ATOM_RADIUS = 1.5
/** The share of the work that is reading rows. The rest is giving out materials. */
const READING = 0.9

/** One sphere for each row, in the table's order, with the materials that they use. */
export function* buildSpheres(table: Table, options: SphereOptions = {}): Steps<Imported> {
  const { roles = table.roles, radiusScale = 1, colorBy } = options
  if (!options.roles && table.doubt) throw new InputError(`${table.doubt}; say what each column holds (--columns)`)
  checkRoles(roles, table.headings)
  const read = cellReaders(table)
  const elements = new Map<string, Element | undefined>()
  const painter = colorBy === undefined ? paintByLook(table, roles) : paintByValue(table, colorBy)

  const spheres: Draft[] = []
  for (const { rows, progress } of table.batches()) {
    checkCount(spheres.length + rows.length)
    rows.forEach(addSphere)
    yield READING * progress
  }
  if (spheres.length === 0) throw new InputError('there are no spheres in the file')

  const warnings = [...table.notes]
  const palette = painter.finish((warning) => warnings.push(warning))
  const paint = (index: number) => void (spheres[index].material = palette.materialOf(index).id)
  for (const share of forEachIndex(spheres.length, paint)) yield READING + (1 - READING) * share

  if ((roles.radius ?? roles.diameter ?? roles.element) === undefined) {
    const radius = radiusScale * radiusForPoints(spheres)
    if (!isRadius(radius)) throw new InputError(`the scaled radius is outside 1e-30 to 1e30 in size`)
    for (const sphere of spheres) sphere.radius = radius
    warnings.push(`there is no radius column, so every radius is ${radius} (--radius-scale)`)
  }
  const unknown = [...elements.keys()].filter((label) => !elements.get(label))
  if (unknown.length > 0) warnings.push(`unknown elements get a default look: ${listHeadings(unknown)}`)
  const unused = options.roles ? [] : table.notable.filter((column) => column !== colorBy && !roleOf(roles, column))
  if (unused.length > 0)
    warnings.push(`columns that are not used: ${listHeadings(unused.map((at) => table.headings[at]))}`)
  const mixedUnits = describeMixedUnits(roles, table.headings)
  if (mixedUnits) warnings.push(mixedUnits)
  return { spheres, materials: [...palette.materials], warnings }

  function addSphere(row: Row): void {
    const center = [read.number(row, roles.x!), read.number(row, roles.y!), read.number(row, roles.z!)] as const
    const label = roles.element === undefined ? undefined : read.text(row, roles.element)
    if (label !== undefined && !elements.has(label)) elements.set(label, findElement(label))
    const element = label === undefined ? undefined : elements.get(label)
    const radius = radiusScale * (sizeOf(row) ?? (label === undefined ? 1 : (element?.radius ?? UNKNOWN_ATOM_RADIUS)))
    if (!isRadius(radius)) throw faultAt(row.line, `the scaled radius is outside 1e-30 to 1e30 in size`)
    const name = roles.name !== undefined && read.text(row, roles.name)
    const sphere: Draft = name ? { name, center, radius, material: '' } : { center, radius, material: '' }
    if (roles.hidden !== undefined && read.flag(row, roles.hidden)) sphere.hidden = true
    if (roles.locked !== undefined && read.flag(row, roles.locked)) sphere.locked = true
    spheres.push(sphere)
    painter.add(row, element, label)
  }

  function sizeOf(row: Row): number | undefined {
    if (roles.radius !== undefined) return read.size(row, roles.radius)
    return roles.diameter === undefined ? undefined : read.size(row, roles.diameter) / 2
  }
}

/** A round radius at which evenly spread points would not quite touch. */
function radiusForPoints(points: readonly Sphere[]): number {
  const sides = [0, 1, 2].map((axis) => {
    let [low, high] = [Infinity, -Infinity]
    for (const { center } of points) {
      low = Math.min(low, center[axis])
      high = Math.max(high, center[axis])
    }
    return high - low
  })
  const [long, middle, short] = sides.sort((a, b) => b - a)
  const count = points.length
  // Whether they fill a line, a plane or a box.
  const spacing = Math.max(long / count, Math.sqrt((long * middle) / count), Math.cbrt((long * middle * short) / count))
  return spacing > 0 ? Number((0.4 * spacing).toPrecision(1)) : 1
}
