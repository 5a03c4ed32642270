import type { Color } from '../color'
import type { Material } from '../scene/types'
import { cellReaders } from './cells'
import { listHeadings, type Roles } from './columns'
import type { Element } from './elements'
import { faultAt } from './lines'
import { levelsOf, type Look, materialMaker, viridisRamp } from './looks'
import type { Row, Table } from './table'

/** Hears of every row before it gives out materials, because scales depend on the whole file. */
export interface Painter {
  /** `label` is what the row calls its `element`, known or not. */
  add(row: Row, element: Element | undefined, label: string | undefined): void
  finish(warn: (warning: string) => void): Palette
}

interface Palette {
  /** The material of the row at an index. */
  materialOf(index: number): Material
  /** Those given out so far. */
  readonly materials: Iterable<Material>
}

/** With more materials than this, their names were not typed by hand. */
const MOST_COMPARED = 10_000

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

/** What rows say about their material, apart from its colour. */
interface Kind extends Omit<Look, 'color'> {
  /** For its rows that have no colour. */
  material?: Material
}

/** By the material, element and colour columns. */
export function paintByLook(table: Table, roles: Roles): Painter {
  const read = cellReaders(table)
  const kinds = new Map<string, Kind>()
  const rowKinds: Kind[] = []
  /** Three for each row, if the table has colours. They are NaN for a row that has none. */
  const channels: number[] = []
  const definitions = new Map<string, Material>()
  const names = new Set<string>()
  const brightest = { value: 0, line: 0 }

  function addColor(row: Row): void {
    if (roles.color !== undefined) {
      const levels = read.hex(row, roles.color)
      if (levels === undefined) channels.push(NaN, NaN, NaN)
      else channels.push(levels >> 16, (levels >> 8) & 255, levels & 255)
    } else if (roles.red !== undefined) {
      const red = read.channel(row, roles.red)
      const green = read.channel(row, roles.green!)
      const blue = read.channel(row, roles.blue!)
      channels.push(red, green, blue)
      const value = Math.max(red, green, blue)
      if (value > brightest.value) Object.assign(brightest, { value, line: row.line })
    }
  }

  return {
    add(row, element, label) {
      const given = roles.material === undefined ? '' : read.text(row, roles.material)
      if (given && names.size < MOST_COMPARED) names.add(given)
      const name = given || (element?.name ?? label ?? '')
      let kind = kinds.get(name)
      if (!kind) kinds.set(name, (kind = { name, element: given ? undefined : element, material: undefined }))
      rowKinds.push(kind)
      addColor(row)
      const definition = roles.definition !== undefined && read.definition(row, roles.definition)
      if (definition && !definitions.has(name)) definitions.set(name, definition)
    },
    finish(warn) {
      const twins = definitions.size === 0 && findTwins(names)
      if (twins) warn(`${listHeadings(twins)} are spelled differently, and so are two materials`)
      const { value, line } = brightest
      if (value > 1 && value < 2)
        throw faultAt(line, `a colour of ${value} is too bright for 0 to 1, and black for 0 to 255`)
      return paletteOf(rowKinds, channels, definitions, value > 1 || roles.color !== undefined ? 255 : 1)
    },
  }
}

/** Rows of the same kind and colour share a material. */
function paletteOf(
  rowKinds: readonly Kind[],
  channels: readonly number[],
  definitions: ReadonlyMap<string, Material>,
  fullChannel: number,
): Palette {
  const makeMaterial = materialMaker(definitions, fullChannel)
  const materials: Material[] = []
  const firstRows: number[] = []
  // Every row may have a colour of its own, and a map of a million takes seconds. So the first material of each 8-bit
  // colour has a place in a table, of which only the pages that are written take memory.
  const placesByLevels = new Int32Array(channels.length > 0 ? 2 ** 24 : 0)
  const others = new Map<string, Material>()

  function add(row: number, color?: Color): Material {
    const { name, element } = rowKinds[row]
    firstRows.push(row)
    return materials[materials.push(makeMaterial({ name, element, color })) - 1]
  }

  function materialOf(row: number): Material {
    const kind = rowKinds[row]
    if (channels.length === 0 || Number.isNaN(channels[3 * row])) return (kind.material ??= add(row))
    const color = [channels[3 * row], channels[3 * row + 1], channels[3 * row + 2]] as const
    const levels = levelsOf(color, fullChannel)
    const place = placesByLevels[levels] - 1
    if (place < 0) {
      placesByLevels[levels] = materials.length + 1
      return add(row, color)
    }
    const first = firstRows[place]
    const at = 3 * first
    if (
      rowKinds[first] === kind &&
      color[0] === channels[at] &&
      color[1] === channels[at + 1] &&
      color[2] === channels[at + 2]
    )
      return materials[place]
    const key = `${color.join()} ${kind.name}`
    if (!others.has(key)) others.set(key, add(row, color))
    return others.get(key)!
  }
  return { materialOf, materials }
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
      const materials = new Set<Material>()
      function materialOf(index: number): Material {
        const material = materialAt(values[index])
        materials.add(material)
        return material
      }
      return { materialOf, materials }
    },
  }
}
