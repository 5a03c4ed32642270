import { expect, test } from 'vitest'
import { importText } from '../../testing/importing'
import { serializeScene } from '../project/serialize'
import { runAtOnce } from '../steps'
import { readTable } from './read'
import { byteCounter } from './scene-size'
import { buildSpheres } from './spheres'
import { stageFigure } from './staging'
import { firstRows } from './table'

test.each([
  ['name', (at) => `Körnchen ${at}`],
  ['type', (at) => `kind ${at}`],
  ['color', (at) => `#${100_000 + (at % 500)}`],
  ['red,green,blue', (at) => `${at / 2000},0.3,1`],
  ['material,color,material_json', (at) => `m${at},#ffffff,"{""type"":""glass""}"`],
])('the size of a scene with a column of %s is told closely, and never too high', (headings, cellsOf) => {
  const rows = Array.from({ length: 2000 }, (_, at) => `${at / 7},1.50000,${at % 9},1,${cellsOf(at)}`)
  const text = `x,y,z,radius,${headings}\n${rows.join('\n')}`
  const [table, imported] = [runAtOnce(readTable(text, 'csv')), importText(text, 'csv')]
  const count = byteCounter(table, table.roles, ({ line }) => imported.spheres[line - 2], 1)
  const share = count(firstRows(table.batches(), 2000)) / Buffer.byteLength(serializeScene(stageFigure(imported)))
  expect(share).toBeLessThanOrEqual(1)
  expect(share).toBeGreaterThan(0.85)
})

test('a table whose scene would be too large to save is refused', () => {
  const table = runAtOnce(readTable(`x,y,z,name\n${`1,2,3,${'a'.repeat(1000)}\n`.repeat(100)}`, 'csv'))
  const rows = firstRows(table.batches(), 100)
  const batches = () => Array.from({ length: 4000 }, (_, at) => ({ rows, progress: (at + 1) / 4000 }))
  expect(() => runAtOnce(buildSpheres({ ...table, batches }))).toThrow('would be over the limit of 400 MB')
})
