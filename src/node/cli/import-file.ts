import { listHeadings, type Roles } from '../../core/import/columns'
import { type DataFormat, formatOfName } from '../../core/import/formats'
import { readTable } from '../../core/import/read'
import { buildSpheres } from '../../core/import/spheres'
import { stageFigure } from '../../core/import/staging'
import type { ReadOptions, Table } from '../../core/import/table'
import { InputError } from '../../core/input-error'
import { quote } from '../../core/project/parse'
import { scenePieces } from '../../core/project/serialize'
import { runAtOnce } from '../../core/steps'
import { checkWritable } from '../atomic-file'
import { writeSceneFile } from '../scene-file'
import { checkNotAnInput, readUserText, withPathInErrors } from '../user-file'

export interface ImportOptions extends ReadOptions {
  readonly output: string
  readonly ground?: boolean
  readonly radiusScale?: number
  readonly colorBy?: string
  readonly columns?: Roles
  readonly format?: DataFormat
}

export async function importFile(path: string, options: ImportOptions): Promise<void> {
  const { output, ground, radiusScale, columns: roles } = options
  const format = options.format ?? withPathInErrors(path, () => formatOfName(path))
  const text = await readUserText(path)
  await checkWritable(output)
  await checkNotAnInput(output, [path])
  const { scene, warnings } = withPathInErrors(path, () => {
    const table = runAtOnce(readTable(text, format, options))
    const colorBy = options.colorBy === undefined ? undefined : findColumn(table, options.colorBy)
    const imported = runAtOnce(buildSpheres(table, { roles, radiusScale, colorBy }))
    return { scene: stageFigure(imported, { ground }), warnings: imported.warnings }
  })
  for (const warning of warnings) console.error(`orbray: warning: ${path}: ${warning}`)
  await writeSceneFile(output, scenePieces(scene))
}

function findColumn({ headings }: Table, wanted: string): number {
  const named = headings.findIndex((heading) => heading.toLowerCase() === wanted.toLowerCase())
  const column = named >= 0 ? named : Number(wanted) - 1
  if (column in headings) return column
  throw new InputError(`there is no ${quote(wanted)} among the columns ${listHeadings(headings)}`)
}
