import Papa from 'papaparse'
import type { Parts } from '../scene/edits'
import { runningFinder } from '../scene/material-lookup'
import type { Material } from '../scene/types'
import { guardText } from './csv-rows'
import { hexOf, isImpliedByHex } from './looks'

const ROWS_A_PIECE = 2000

const exact = (value: number) => (Object.is(value, -0) ? '-0' : String(value))
const definitionOf = ({ id: _, ...definition }: Material) => guardText(JSON.stringify(definition))
const linesOf = (rows: string[][]) => `${Papa.unparse(rows, { newline: '\r\n' })}\r\n`

/** The text of a CSV file that imports to the same spheres and materials, in pieces that are quick to make. */
export function* csvPieces({ spheres, materials }: Parts): Generator<string, void> {
  const flags = (['hidden', 'locked'] as const).filter((flag) => spheres.some((sphere) => sphere[flag]))
  // Without the byte-order mark, Excel does not read the file as UTF-8.
  yield `\ufeff${linesOf([['name', 'x', 'y', 'z', 'radius', 'material', 'color', ...flags, 'material_json']])}`

  const find = runningFinder(materials)
  const written = Array.from<readonly string[] | undefined>({ length: materials.length })
  for (let start = 0; start < spheres.length; start += ROWS_A_PIECE) {
    const rows = spheres.slice(start, start + ROWS_A_PIECE).map((sphere) => {
      const index = find(sphere.material)
      const material = materials[index]
      // A material is spelled out on its first row, or on all if it has no name. A bare colour needs no spelling out.
      const isSpelledOut = material.id === '' || (!written[index] && !isImpliedByHex(material))
      return [
        guardText(sphere.name ?? ''),
        ...sphere.center.map(exact),
        exact(sphere.radius),
        ...(written[index] ??= [guardText(material.id), hexOf(material)]),
        ...flags.map((flag) => (sphere[flag] ? '1' : '0')),
        isSpelledOut ? definitionOf(material) : '',
      ]
    })
    yield linesOf(rows)
  }
}
