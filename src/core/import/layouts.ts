import { runAtOnce } from '../steps'
import { AXES, CHANNELS, roleOf, type Roles } from './columns'
import { type DecimalMark, valueWith } from './numbers'
import { neighborDistances, quantile } from './spacing'
import type { Meanings, Row } from './table'

/** Atoms overlap the most, with radii of up to twice the distance between them. */
const MOST_OVERLAP = 3
/** Class labels stay below this, and a channel of a real colour seldom does. */
const MOST_LABEL = 40

type Column = readonly number[]

const isWhole = (values: Column) => values.every(Number.isInteger)
const isConstant = (values: Column) => values.every((value) => value === values[0])
const countsRows = (values: Column) => values.length > 2 && values.every((value, at) => value === values[0] + at)

/** Of unit length, or 0 where a program found no normal. */
function areNormals([xs, ys, zs]: readonly Column[]): boolean {
  const lengths = xs.map((x, at) => Math.hypot(x, ys[at], zs[at]))
  return lengths.some(Boolean) && lengths.every((length) => length === 0 || Math.abs(length - 1) < 0.02)
}

function areChannels(columns: readonly Column[]): boolean {
  const values = columns.flat()
  const full = isWhole(values) ? 255 : 1
  return values.some(Boolean) && values.every((value) => value >= 0 && value <= full)
}

/** Whether spheres of these radii would be told apart. Only a cavity, in the middle of another, is negative. */
function areRadii([xs, ys, zs, radii]: readonly Column[]): boolean {
  const points = xs.map((x, at) => ({ center: [x, ys[at], zs[at]] as const }))
  const places = points.map(({ center }) => String(center))
  const isCavity = (at: number) => radii[at] < 0 && places.indexOf(places[at]) !== places.lastIndexOf(places[at])
  if (!radii.every((radius, at) => radius > 0 || isCavity(at))) return false
  return quantile(radii, 0.5) <= MOST_OVERLAP * quantile(runAtOnce(neighborDistances(points)), 0.5)
}

/** The first of three columns that hold a colour, and whether the fourth column is left to be the radius. */
function findTriples(columns: readonly Column[], mayBeRadius: boolean): { red?: number; isFourthFree: boolean } {
  const triple = (at: number) => columns.slice(at, at + 3)
  const starts = [3, 4, 5, 6, 7].filter((at) => at + 3 <= columns.length)
  const normal = starts.find((at) => areNormals(triple(at)))
  const reds = starts.filter((at) => (normal === undefined || Math.abs(at - normal) >= 3) && areChannels(triple(at)))
  if (reds[0] === 3) {
    const [fourth, fifth, sixth, seventh] = columns.slice(3)
    const standsOut = [isConstant, (values: Column) => !isWhole(values)].some(
      (holds) => holds(fourth) && !holds(fifth) && !holds(sixth),
    )
    // Of four such columns, a radius or an intensity comes before the colour, and an opacity or a class after it.
    const isFirstApart =
      reds[1] === 4 &&
      !(isConstant(seventh) && seventh[0] > 0 && !isConstant(fourth)) &&
      !(Math.max(...seventh) < MOST_LABEL && Math.max(...fourth) > MOST_LABEL)
    if ((mayBeRadius && standsOut) || isFirstApart) reds.shift()
  }
  return { red: reds[0], isFourthFree: normal !== 3 && reds[0] !== 3 }
}

/** What the columns from `first` on mean in a table that does not name them, judged by its first rows. */
export function rolesByValues(
  body: readonly Row[],
  { first, width, mark }: { first: number; width: number; mark: DecimalMark },
): Meanings {
  const columns = Array.from({ length: Math.min(width - first, 11) }, (_, at) =>
    body.map(({ cells }) => valueWith(mark, cells[first + at] ?? '')),
  )
  const inOrder = (start: number, names: readonly string[]): Roles =>
    Object.fromEntries(names.slice(0, width - first - start).map((role, at) => [role, first + start + at]))
  const usual = inOrder(0, [...AXES, 'radius'])
  // A value that is no number gets its own error.
  if (columns.length < 4 || columns.slice(0, 4).flat().some(Number.isNaN)) return { roles: usual }

  const mayBeRadius = areRadii(columns)
  const { red, isFourthFree } = findTriples(columns, mayBeRadius)
  // Spheres in a row count up too, but then their other coordinates are as round.
  const mayBeIds = first === 0 && countsRows(columns[0]) && !isWhole(columns[2]) && !isConstant(columns[2])
  const ids = 'there is no header, and column 1 counts the rows, so it may be an id rather than x'
  if (columns.length === 4) {
    const odd = 'there is no header, so column 4 is taken for the radius, though its values do not look like one'
    return { roles: usual, guess: mayBeIds ? ids : mayBeRadius ? undefined : odd }
  }
  if (mayBeIds && isFourthFree) {
    return { roles: rolesByValues(body, { first: 1, width, mark }).roles, doubt: ids }
  }
  const roles = {
    ...(isFourthFree && mayBeRadius ? usual : inOrder(0, AXES)),
    ...(red !== undefined && inOrder(red, CHANNELS)),
  }
  const list = Array.from({ length: Math.max(...Object.values(roles)) + 1 }, (_, at) => roleOf(roles, at) ?? '-')
  return { roles, guess: `the columns have no names, so they are taken by their values for ${list.join()}` }
}
