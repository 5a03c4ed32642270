import type { Material } from '../scene/types'
import { cellReaders } from './cells'
import { listHeadings, type Roles } from './columns'
import type { Element } from './elements'
import { faultAt } from './lines'
import { type Look, materialMaker, viridisRamp } from './looks'
import type { Row, Table } from './table'

/** Hears of every row before it gives out materials, because scales depend on the whole file. */
export interface Painter {
  /** `label` is what the row calls its `element`, known or not. */
  add(row: Row, element: Element | undefined, label: string | undefined): void
  /** Answers with the material of the row at an index. */
  finish(warn: (warning: string) => void): (index: number) => Material
}

/** With more materials than this, their names were not typed by hand. */
const MOST_COMPARED = 10_000

/** Three channels from 0 to 1 with five decimals make a whole number that a double holds exactly. */
const CHANNEL_STEPS = 1e5

/** Two names that may be meant as one, such as "Clay" and "clay.". */
function findTwins(names: Iterable<string>): string[] | undefined {
  const seen = new Map<string, string>()
  for (const name of names) {
    const key = name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s|\.$/g, '')
    if (seen.has(key)) return [seen.get(key)!, name]
    seen.set(key, name)
  }
  return undefined
}

/** A number where the colour fits in one, which is much faster than text when every row has a colour of its own. */
function keyOfColor(color: NonNullable<Look['color']>): string | number {
  if (typeof color === 'string') return parseInt(color.slice(1), 16)
  if (color.every(Number.isInteger)) return (color[0] << 16) | (color[1] << 8) | color[2]
  let key = 0
  for (const channel of color) {
    const steps = Math.round(channel * CHANNEL_STEPS)
    if (channel > 1 || steps / CHANNEL_STEPS !== channel) return String(color)
    key = key * (CHANNEL_STEPS + 1) + steps
  }
  return -key
}

/** Equal for equal looks. */
const keyOf = (name: string, color: Look['color']): string | number =>
  !color ? name : name === '' ? keyOfColor(color) : `${keyOfColor(color)}\0${name}`

/** By the material, element and colour columns. */
export function paintByLook(table: Table, roles: Roles): Painter {
  const read = cellReaders(table)
  const looks = new Map<string | number, Look & { material?: Material }>()
  const rowLooks: (Look & { material?: Material })[] = []
  const definitions = new Map<string, Material>()
  const names = new Set<string>()
  const brightest = { value: 0, line: 0 }

  function colorOf(row: Row): Look['color'] {
    if (roles.color !== undefined) return read.hex(row, roles.color)
    if (roles.red === undefined) return undefined
    const color = [
      read.channel(row, roles.red),
      read.channel(row, roles.green!),
      read.channel(row, roles.blue!),
    ] as const
    const value = Math.max(...color)
    if (value > brightest.value) Object.assign(brightest, { value, line: row.line })
    return color
  }

  return {
    add(row, element, label) {
      const given = roles.material === undefined ? '' : read.text(row, roles.material)
      if (given && names.size < MOST_COMPARED) names.add(given)
      const name = given || (element?.name ?? label ?? '')
      const color = colorOf(row)
      const key = keyOf(name, color)
      let look = looks.get(key)
      if (!look) looks.set(key, (look = { name, color, element: given ? undefined : element, material: undefined }))
      rowLooks.push(look)
      const definition = roles.definition !== undefined && read.definition(row, roles.definition)
      if (definition && !definitions.has(name)) definitions.set(name, definition)
    },
    finish(warn) {
      const twins = definitions.size === 0 && findTwins(names)
      if (twins) warn(`${listHeadings(twins)} are spelled differently, and so are two materials`)
      const { value, line } = brightest
      if (value > 1 && value < 2)
        throw faultAt(line, `a colour of ${value} is too bright for 0 to 1, and black for 0 to 255`)
      const makeMaterial = materialMaker(definitions, value > 1 ? 255 : 1)
      return (index) => (rowLooks[index].material ??= makeMaterial(rowLooks[index]))
    },
  }
}

/** By the numbers in one column. */
export function paintByValue(table: Table, column: number): Painter {
  const read = cellReaders(table)
  const values: number[] = []
  let [least, most] = [Infinity, -Infinity]
  return {
    add(row) {
      const value = read.number(row, column)
      values.push(value)
      least = Math.min(least, value)
      most = Math.max(most, value)
    },
    finish() {
      const materialAt = viridisRamp(table.headings[column], least, most)
      return (index) => materialAt(values[index])
    },
  }
}
