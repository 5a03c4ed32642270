import { expect, test } from 'vitest'
import { importText } from '../../testing/importing'
import { serializeScene } from '../project/serialize'
import { runAtOnce } from '../steps'
import { readTable } from './read'
import { estimateBytes } from './scene-size'
import { buildSpheres } from './spheres'
import { stageFigure } from './staging'

test('the size of a scene with names, kinds and colours is told to a percent', () => {
  const rows = Array.from({ length: 12_000 }, (_, at) => `${at / 7},1.5,0,1,Körnchen ${at},${at >> 1},#${100_000 + at}`)
  const imported = importText(`x,y,z,radius,name,type,color\n${rows.join('\n')}`, 'csv')
  expect(estimateBytes(imported) / Buffer.byteLength(serializeScene(stageFigure(imported)))).toBeCloseTo(1, 2)
})

test('a table whose scene would be too large to save is refused', () => {
  // JSON spends six bytes on each of these characters.
  const text = `x,y,z,r,name\n${`1,2,3,4,${'\u0001'.repeat(1000)}\n`.repeat(67_000)}`
  expect(() => importText(text, 'csv')).toThrow('would be over the limit of 400 MB')
})

test('it is refused before all its rows have been read', () => {
  const table = runAtOnce(readTable(`x,y,z,r,name\n${`1,2,3,4,${'a'.repeat(1000)}\n`.repeat(1000)}`, 'csv', {}))
  const rows = [...table.batches()].flatMap((batch) => batch.rows)
  let read = 0
  function* batches() {
    while (++read <= 1000) yield { rows, progress: read / 1000 }
  }
  expect(() => runAtOnce(buildSpheres({ ...table, batches }))).toThrow('over the limit of 400 MB')
  expect(read).toBeLessThan(400)
})
