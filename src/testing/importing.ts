import type { DataFormat } from '../core/import/formats'
import { readTable } from '../core/import/read'
import { buildSpheres, type Imported, type SphereOptions } from '../core/import/spheres'
import type { ReadOptions } from '../core/import/table'
import { runAtOnce } from '../core/steps'

export const importText = (text: string, format: DataFormat, options: ReadOptions & SphereOptions = {}): Imported =>
  runAtOnce(buildSpheres(runAtOnce(readTable(text, format, options)), options))

/** Each sphere's x, y, z and radius. */
export const numbersOf = ({ spheres }: Imported): number[][] => spheres.map(({ center, radius }) => [...center, radius])

/** Each warning, with its option in brackets. */
export const warningsOf = ({ warnings }: Imported): string[] =>
  warnings.map(({ message, option }) => (option ? `${message} [${option}]` : message))

export const materialsOf = ({ spheres }: Imported): string[] => spheres.map(({ material }) => material)
