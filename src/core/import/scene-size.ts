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
const DEFINITION_BYTES = ',\n    '.length
/** The digits of a colour that the import picks. */
const PICKED_COLOR_BYTES = 3 * 17

/** One in so many batches is measured, to see whether all must be. */
const PROBE_INTERVAL = 32
/** The share of the limit at which a batch's pace is too close to tell by. */
const CLOSE = 0.95

/**
 * Makes a check for each batch in turn, which refuses a table whose scene would be too large to save before its spheres
 * fill the memory. `roles` are those that pick the materials.
 */
export function sceneSizeCheck(table: Table, roles: Roles, sphereOf: (row: Row) => Sphere) {
  let [batches, lastProgress, isMeasured] = [0, 0, false]
  return function* ({ rows, progress }: Batch): Steps<void> {
    const share = progress - lastProgress
    lastProgress = progress
    if (isMeasured || batches++ % PROBE_INTERVAL !== 1) return
    if (byteCounter(table, roles, sphereOf)(rows) < CLOSE * share * LIMITS.fileBytes) return
    isMeasured = true
    const bytesOf = byteCounter(table, roles, sphereOf)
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

/** Makes a function that gives the least that rows add to a scene file, and keeps nothing of them but hashes. */
function byteCounter(table: Table, roles: Roles, sphereOf: (row: Row) => Sphere): (rows: readonly Row[]) => number {
  const read = cellReaders(table)
  const out = new JsonWriter()
  const looks = new HashIndex<number>(Number, () => true)
  let materials = 0

  function channelsOf(row: Row): number[] {
    if (roles.red !== undefined) return [roles.red, roles.green!, roles.blue!].map((at) => read.channel(row, at))
    const levels = roles.color === undefined ? undefined : read.hex(row, roles.color)
    return levels === undefined ? [] : [levels >> 16, (levels >> 8) & 255, levels & 255]
  }

  return (rows) => {
    let around = 0
    for (const row of rows) {
      const { name, center, radius } = sphereOf(row)
      const channels = channelsOf(row)
      const given = roles.material === undefined ? '' : read.text(row, roles.material)
      const id = given || (channels.length > 0 ? '#rrggbb' : '')
      out.number(center[0]).number(center[1]).number(center[2]).number(radius).string(id)
      if (name) out.string(name)
      around += SPHERE_BYTES + (name ? NAME_BYTES : 0)

      const look = channels.reduce((hash, value) => stir(hash, value * 2 ** 24), stir(HASH_START, hashOfText(given)))
      if (looks.claim(look, materials) < materials) continue
      materials++
      const definition = roles.definition === undefined ? undefined : read.definition(row, roles.definition, id)
      if (definition) {
        around += DEFINITION_BYTES + JSON.stringify(definition).length
        continue
      }
      const full = Math.max(...channels) > 1 ? 255 : 1
      out.string(id)
      for (const value of channels) out.number(srgbToLinear(value / full))
      around += MATERIAL_BYTES + (channels.length === 0 ? PICKED_COLOR_BYTES : 0)
    }
    return around + out.take().length
  }
}
