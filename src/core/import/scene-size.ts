import { srgbToLinear } from '../color'
import { HASH_START, HashIndex, hashOfText, stir } from '../hash-index'
import { InputError } from '../input-error'
import { JsonWriter } from '../project/json-writer'
import { LIMITS } from '../scene/limits'
import type { Sphere } from '../scene/types'
import type { Steps } from '../steps'
import { cellReaders } from './cells'
import type { Roles } from './columns'
import type { Batch, Row, Table } from './table'

// What a scene file spends around the values.
const SPHERE_BYTES = ',\n    { "center": [, , ], "radius": , "material":  }'.length
const NAME_BYTES = '"name": , '.length
const MATERIAL_BYTES = ',\n    { "id": , "type": "lambertian", "color": [, , ], "coat": 1 }'.length
const LINE_BYTES = ',\n    '.length
/** The digits of a colour that the import picks. */
const PICKED_COLOR_BYTES = 3 * 17

/** One in so many batches is measured, to see whether all must be. */
const PROBE_INTERVAL = 32
/** The share of the limit at which a batch's pace is too close to tell by. */
const CLOSE = 0.95
/** One in so many spheres and materials is written out, which tells a large table's size to a fraction of a percent. */
const SAMPLING = 32

/**
 * Makes a check for each batch and the spheres so far, which refuses a table whose scene would be too large to save before its spheres
 * fill the memory. `roles` are those that pick the materials.
 */
export function sceneSizeCheck(table: Table, roles: Roles, sphereOf: (row: Row) => Sphere) {
  let [batches, lastProgress, isMeasured] = [0, 0, false]
  return function* ({ rows, progress }: Batch, spheres: readonly Sphere[]): Steps<void> {
    const share = progress - lastProgress
    lastProgress = progress
    if (isMeasured || batches++ % PROBE_INTERVAL !== 1) return
    // Spheres made only to be measured would teach V8 that spheres die young, and slow its collector for the rest.
    const made = new Map(rows.map((row, at) => [row, spheres[spheres.length - rows.length + at]]))
    if (byteCounter(table, roles, (row) => made.get(row)!, 1)(rows) < CLOSE * share * LIMITS.fileBytes) return
    isMeasured = true
    const bytesOf = byteCounter(table, roles, sphereOf, SAMPLING)
    let bytes = 0
    for (const batch of table.batches()) {
      if ((bytes += bytesOf(batch.rows)) > LIMITS.fileBytes) {
        const cure = 'import fewer rows, or leave out their names or colours (--columns)'
        throw new InputError(`the scene would be over the limit of ${LIMITS.fileBytes / 1e6} MB; ${cure}`)
      }
      yield progress
    }
  }
}

/** Makes a function that tells how much rows add to a scene file, erring low. It keeps nothing of them but hashes. */
export function byteCounter(table: Table, roles: Roles, sphereOf: (row: Row) => Sphere, sampling: number) {
  const read = cellReaders(table)
  const out = new JsonWriter()
  const looks = new HashIndex<number>(Number, () => true)
  const lookColumns = [roles.material, roles.color, roles.red, roles.green, roles.blue].filter((at) => at !== undefined)
  let [spheres, materials] = [0, 0]
  // Scattered, so as not to fall in step with a pattern in the rows.
  const isSampled = (nth: number) => (nth * Math.SQRT2) % 1 < 1 / sampling

  function channelsOf(row: Row): number[] {
    if (roles.red !== undefined) return [roles.red, roles.green!, roles.blue!].map((at) => read.channel(row, at))
    const levels = roles.color === undefined ? undefined : read.hex(row, roles.color)
    return levels === undefined ? [] : [levels >> 16, (levels >> 8) & 255, levels & 255]
  }

  function idOf(row: Row): string {
    const given = roles.material === undefined ? '' : read.text(row, roles.material)
    return given || (roles.element === undefined ? 'Spheres' : '')
  }

  /** Writes the values, and gives the bytes that would be around them. */
  function writeSphere(row: Row): number {
    const { name, center, radius } = sphereOf(row)
    out.number(center[0]).number(center[1]).number(center[2]).number(radius).string(idOf(row))
    if (name) out.string(name)
    return SPHERE_BYTES + (name ? NAME_BYTES : 0)
  }

  function writeMaterial(row: Row): number {
    const definition = roles.definition === undefined ? undefined : read.definition(row, roles.definition, idOf(row))
    if (definition) return LINE_BYTES + JSON.stringify(definition).length
    const channels = channelsOf(row)
    const full = Math.max(...channels) > 1 ? 255 : 1
    out.string(idOf(row))
    for (const value of channels) out.number(srgbToLinear(value / full))
    return MATERIAL_BYTES + (channels.length === 0 ? PICKED_COLOR_BYTES : 0)
  }

  return (rows: readonly Row[]): number => {
    let around = 0
    for (const row of rows) {
      if (isSampled(spheres++)) around += writeSphere(row)
      const look = lookColumns.reduce((hash, at) => stir(hash, hashOfText(row.cells[at] ?? '')), HASH_START)
      if (looks.claim(look, materials) === materials && isSampled(materials++)) around += writeMaterial(row)
    }
    return sampling * (around + out.take().length)
  }
}
