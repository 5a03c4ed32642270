import { expect, test } from 'vitest'
import { importText } from '../../testing/importing'
import { serializeScene } from '../project/serialize'
import { estimateBytes } from './scene-size'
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
