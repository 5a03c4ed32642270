import type { Color } from '../color'
import { HASH_START, HashIndex, stir } from '../hash-index'
import type { Material } from '../scene/types'
import { cellReaders } from './cells'
import { listHeadings, type Roles } from './columns'
import type { Element } from './elements'
import { Kinds } from './kinds'
import { faultAt } from './lines'
import { materialMaker, viridisRamp } from './looks'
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

/** Two names that may be meant as one, such as "Clay" and "clay.". Two that are both spelled out are not. */
function findTwins(names: Iterable<string>, kinds: Kinds): string[] | undefined {
  const seen = new Map<string, string>()
  for (const name of names) {
    const key = name
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s|\.$/g, '')
    const twin = seen.get(key)
    if (twin !== undefined && !(kinds.isDefined(twin) && kinds.isDefined(name))) return [twin, name]
    seen.set(key, name)
  }
  return undefined
}

/** What the rows say about their materials. Those of the same kind and colour share one. */
interface Looks {
  readonly kinds: Kinds
  readonly rowKinds: number[]
  /** Three for each row, if the table has colours. They are NaN for a row that has none. */
  readonly channels: number[]
}

/** By the material, element and colour columns. */
export function paintByLook(table: Table, roles: Roles): Painter {
  const read = cellReaders(table)
  const looks: Looks = { kinds: new Kinds(), rowKinds: [], channels: [] }
  const { kinds, rowKinds, channels } = looks
  const typedNames = new Set<string>()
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
      if (given && typedNames.size < MOST_COMPARED) typedNames.add(given)
      const name = given || (element?.name ?? label ?? '')
      addColor(row)
      const definition = roles.definition === undefined ? undefined : read.definition(row, roles.definition, name)
      rowKinds.push(given ? kinds.named(name, definition) : kinds.unnamed(name, element, definition))
    },
    finish(warn) {
      const twins = findTwins(typedNames, kinds)
      if (twins) warn(`${listHeadings(twins)} are spelled differently, and so are two materials`)
      if (kinds.redefined.size > 0)
        warn(`a name with differing definitions is several materials: ${listHeadings([...kinds.redefined])}`)
      const { value, line } = brightest
      if (value > 1 && value < 2)
        throw faultAt(line, `a colour of ${value} is too bright for 0 to 1, and black for 0 to 255`)
      return paletteOf(looks, value > 1 || roles.color !== undefined ? 255 : 1)
    },
  }
}

function paletteOf({ kinds, rowKinds, channels }: Looks, fullChannel: number): Palette {
  const { names, elements, definitions, namesakes } = kinds
  const makeMaterial = materialMaker((name) => names.has(name), fullChannel)
  const materials: Material[] = []
  const uncolored = elements.map((): Material | undefined => undefined)
  /** The place among `materials` of each kind's first, or -1. */
  const firstOfKind = new Int32Array(elements.length).fill(-1)
  /** By the first kind with the name. */
  const isNameGiven = new Uint8Array(elements.length)
  const firstRows: number[] = []
  const channel = new Float64Array(1)
  const bits = new Int32Array(channel.buffer)

  function hashOf(row: number): number {
    let hash = stir(HASH_START, rowKinds[row])
    for (let at = 3 * row; at < 3 * row + 3; at++) {
      // The sum makes -0 the same as 0.
      channel[0] = channels[at] + 0
      hash = stir(stir(hash, bits[1]), bits[0])
    }
    return hash
  }
  function isLookOf(place: number, row: number): boolean {
    const first = firstRows[place]
    for (let nth = 0; nth < 3; nth++) if (channels[3 * first + nth] !== channels[3 * row + nth]) return false
    return rowKinds[first] === rowKinds[row]
  }
  const colored = new HashIndex(hashOf, isLookOf, channels.length / 3)

  function add(row: number, color?: Color): Material {
    const kind = rowKinds[row]
    const namesake = namesakes.get(kind) ?? kind
    const material = makeMaterial({
      name: names.texts[kind],
      isNamesake: isNameGiven[namesake] === 1,
      element: elements[kind],
      definition: definitions[kind],
      color,
    })
    if (firstOfKind[kind] < 0) firstOfKind[kind] = materials.length
    isNameGiven[namesake] = 1
    firstRows.push(row)
    materials.push(material)
    return material
  }

  function materialOf(row: number): Material {
    const at = 3 * row
    if (channels.length === 0 || Number.isNaN(channels[at])) return (uncolored[rowKinds[row]] ??= add(row))
    // Most kinds have one colour, and need no search.
    const first = firstOfKind[rowKinds[row]]
    const place = first < 0 ? materials.length : isLookOf(first, row) ? first : colored.claim(row, materials.length)
    return place < materials.length ? materials[place] : add(row, [channels[at], channels[at + 1], channels[at + 2]])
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
