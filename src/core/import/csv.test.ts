import { expect, test } from 'vitest'
import { importText, materialsOf, numbersOf } from '../../testing/importing'
import { hexOf } from './looks'
import type { Imported } from './spheres'

const csv = (text: string, options = {}) => importText(text, 'csv', options)
const colorsOf = ({ spheres, materials }: Imported) =>
  spheres.map(({ material }) => hexOf(materials.find(({ id }) => id === material)!))

const ROWS = '1.5,-2,3,0.25\n4,5000.5,6e-3,2\n'
const CLEAN = `x,y,z,radius\n${ROWS}`
const withDecimalCommas = (delimiter: string) => CLEAN.replaceAll(',', delimiter).replaceAll('.', ',')

test.each(
  Object.entries({
    clean: CLEAN,
    'no header': ROWS,
    'a byte-order mark': `\ufeff${CLEAN}`,
    CRLF: CLEAN.replaceAll('\n', '\r\n'),
    CR: CLEAN.replaceAll('\n', '\r'),
    tabs: CLEAN.replaceAll(',', '\t'),
    'aligned with spaces': CLEAN.replaceAll(',', '   '),
    'semicolons with decimal commas': withDecimalCommas(';'),
    'the same with no header': withDecimalCommas(';').replace(/.*\n/, ''),
    'tabs with decimal commas': withDecimalCommas('\t'),
    'quoted decimal commas': 'x,y,z,radius\n"1,5",-2,3,"0,25"\n4,"5.000,5","0,006",2',
    'grouped thousands': CLEAN.replace('5000.5', '"5,000.5"'),
    'a sep line': `sep=;\n${withDecimalCommas(';')}`,
    'a title': `Run 3, in mm\nbox,10,10,10\n${CLEAN}`,
    'a title that names the axes': `Table of x y z\n\n${CLEAN}`,
    'a title and no header': `My packing\n${ROWS}`,
    'empty rows': `\n,,,\n${CLEAN.replaceAll('\n', '\n,,,\n\n')}`,
    'spaces and capitals': `X, Y, Z, Radius\n${ROWS.replaceAll(',', ', ')}`,
    'trailing delimiters': CLEAN.replaceAll('\n', ',,\n'),
    "NumPy's header": `# x y z r\n# a comment\n${ROWS}`,
    'units and prefixes': `Position.X (mm),pos_y,Center Z [mm],Radius (mm)\n${ROWS}`,
    'another order, and a diameter': 'Diameter,z,x,y\n0.5,3,1.5,-2\n4,6e-3,4,5000.5',
    'a true minus sign': CLEAN.replace('-2', '−2'),
  }),
)('reads a file with %s', (_, text) => {
  expect(numbersOf(csv(text))).toEqual([
    [1.5, -2, 3, 0.25],
    [4, 5000.5, 0.006, 2],
  ])
})

test.each([
  ['1,2,3abc,4', 'line 4: z is "3abc", which is not a number'],
  ['1,,3,4', 'line 4: y is empty'],
  ['0x10,2,3,4', 'x is "0x10", which is not a number'],
  ['#N/A,2,3,4', 'x is "#N/A"'],
  ['1,2,Infinity,4', 'z is "Infinity"'],
  ['1,2,1e31,4', 'within the limit of ±1e30'],
  ['1,2,3,0', 'radius is "0", but must be other than 0'],
  ['1,2,3', 'line 4: there are 4 columns, but this row has 3'],
  ['1,5,2,3,4', 'this row has 5; a decimal comma'],
  ['"1,234",2,3,4', 'may be 1234 or 1.234'],
  ['"1,5",2,3,4', 'a decimal comma among decimal points'],
  ['"1,2,3,4\n1,2,3,4', 'line 4: a double quote is never closed'],
])('names the line and the cause for %j', (row, message) => {
  expect(() => csv(CLEAN + row)).toThrow(message)
})

test.each([
  ['', 'the file is empty'],
  ['x,y,z\n', 'there are no rows of numbers'],
  ['x,y,depth\n1,2,3', 'there is no z among the columns "x", "y", "depth"'],
  ['x,y,z,X\n1,2,3,4', 'columns 1 and 4 are both headed "x"'],
  [`1,2,oops,4\n${ROWS}`, 'line 1: column 3 is "oops"'],
  [ROWS + CLEAN, 'line 3: column 1 is "x"'],
  ['1,5,2,5,3,5,0,5', 'may be fewer with decimal commas'],
  ['name,x,y,z\na,1,2,3\nTotal,1,2,3', 'line 3: "Total" seems to sum up the table'],
  ['name,x,y,z\n"two\nlines",1,2,3\nb,1,2,?', 'line 4: z is "?"'],
  ['x,y,z,color\n1,2,3,123', 'color is "123", which is not a hex colour'],
  ['x,y,z,color\n1,2,3,#12345g', 'color is "#12345g", which is not a hex colour'],
  ['x,y,z,color\n1,2,3,#é23456', 'which is not a hex colour'],
  ['x,y,z,r,g,b\n1,2,3,1.2,0,0', 'line 2: a colour of 1.2'],
  [`${CLEAN}${'1'.repeat(2_000_000)}`, 'line 4: it is longer than the limit'],
  ['0,0,0\n'.repeat(2_000_001), 'more than the limit of 2,000,000 spheres'],
])('refuses file %#', (text, message) => {
  expect(() => csv(text)).toThrow(message)
})

test('a stated decimal mark settles an ambiguous number', () => {
  const text = 'x\ty\tz\tr\n1,234\t0\t0\t1'
  expect(() => csv(text)).toThrow('may be 1234 or 1.234')
  expect(numbersOf(csv(text, { decimal: 'comma' }))[0][0]).toBe(1.234)
  expect(numbersOf(csv(text, { decimal: 'point' }))[0][0]).toBe(1234)
})

test('a lone r is the radius, and beside g and b it is red', () => {
  expect(numbersOf(csv('x,y,z,r\n0,0,0,7'))).toEqual([[0, 0, 0, 7]])
  expect(colorsOf(csv('x,y,z,r,g,b\n0,0,0,255,128,0\n1,0,0,1,1,1'))).toEqual(['#ff8000', '#010101'])
  expect(colorsOf(csv('x,y,z,b,g,r\n0,0,0,0,0.2,1'))).toEqual(['#ff3300'])
  const both = csv('x,y,z,r,R,G,B\n0,0,0,7,0,0,255')
  expect([numbersOf(both)[0][3], ...colorsOf(both)]).toEqual([7, '#0000ff'])
})

test('rows share a material by its name and colour', () => {
  const imported = csv('colour,x,y,z,r,type\n#f00,0,0,0,1,a\nFF0000,1,0,0,1,a\n#00f,2,0,0,1,a\n,3,0,0,1,Glass')
  expect(materialsOf(imported)).toEqual(['a', 'a', 'a 2', 'Glass'])
  expect(colorsOf(imported)).toEqual(['#ff0000', '#ff0000', '#0000ff', '#ffffff'])
  expect(imported.materials[2].type).toBe('glass')
})

test('every material has a name of its own, and one in the file is kept', () => {
  const rows = [
    ['a', '#f00', 'a'],
    ['a', '#0f0', 'a 3'],
    ['a 2', '#0f0', 'a 2'],
    ['a', '#0f0', 'a 3'],
    ['a', '', 'a 4'],
    ['a', '#f00', 'a'],
    ['', '#f00', '#ff0000 2'],
    ['#ff0000', '#00f', '#ff0000'],
    ['', '', 'Spheres 2'],
    ['Spheres', '', 'Spheres'],
  ]
  const imported = csv(`x,y,z,r,type,color\n${rows.map(([type, color]) => `0,0,0,1,${type},${color}`).join('\n')}`)
  expect(materialsOf(imported)).toEqual(rows.map(([, , id]) => id))
  expect(imported.materials).toHaveLength(8)
})

test('colours that differ by less than a level of 255 are kept apart, and equal ones share', () => {
  const imported = csv(
    `x,y,z,r,g,b\n${['0.5,0,0', '0.5001,0,0', '0.5001,-0,0', '0.5,0,0'].map((color) => `0,0,0,${color}`).join('\n')}`,
  )
  expect(materialsOf(imported)).toEqual(['#800000', '#800000 2', '#800000 2', '#800000'])
})

test('colours by a column from one end of viridis to the other', () => {
  const imported = csv('x,y,z,r,mass\n0,0,0,1,8\n1,0,0,1,-2\n2,0,0,1,8', { colorBy: 4 })
  expect(colorsOf(imported)).toEqual(['#fde725', '#440154', '#fde725'])
  expect(imported.materials.map(({ id }) => id)).toEqual(['mass 8', 'mass -2'])
})

test.each([
  [300, 300.2, 301],
  [100001, 100020, 100040],
  [-1e-9, -1.00001e-9, -1.00003e-9],
  [1, 1 + 2 ** -52, 1 + 2 ** -51],
])('names the colours of %d, %d and %d after values within a step of them', (...values) => {
  const imported = csv(`x,y,z,r,T\n${values.map((value) => `0,0,0,1,${value}`).join('\n')}`, { colorBy: 4 })
  const step = Math.abs(values[2] - values[0]) / 63
  const misses = materialsOf(imported).map((id, at) => Math.abs(Number(id.slice('T '.length)) - values[at]))
  expect(Math.max(...misses)).toBeLessThanOrEqual(step)
  expect(new Set(colorsOf(imported)).size).toBe(3)
})

test.each([0, 123456.5])('names the one colour of a column that is all %d', (value) => {
  expect(materialsOf(csv(`x,y,z,r,T\n0,0,0,1,${value}`, { colorBy: 4 }))).toEqual([`T ${value}`])
})

const METAL = '"{""type"":""metal"",""color"":[1,1,1]}"'
const GLASS = '"{""type"":""glass""}"'
function typesFrom(heading, rows) {
  const imported = csv(`x,y,z,r,${heading},material_json\n${rows.map((row) => `0,0,0,1,${row}`).join('\n')}`)
  const types = materialsOf(imported).map((id) => `${id}: ${imported.materials.find((it) => it.id === id).type}`)
  return { types, warnings: imported.warnings }
}

test('a definition holds for its name until another differs, as in exports that are sorted or joined', () => {
  expect(typesFrom('material', ['m,', `m,${METAL}`, `m,${GLASS}`, 'm,', `m,${METAL}`, 'm,'])).toEqual({
    types: ['m: metal', 'm: metal', 'm 2: glass', 'm 2: glass', 'm: metal', 'm: metal'],
    warnings: [expect.stringContaining('several materials: "m"')],
  })
  expect(typesFrom('material', [`m,${METAL}`, `m,${METAL}`, `M,${GLASS}`]).warnings).toEqual([])
  expect(typesFrom('material', [`m,${METAL}`, 'M,']).warnings).toEqual([expect.stringContaining('spelled differently')])
})

test('a definition with no name holds for its own row', () => {
  expect(typesFrom('material', [`,${METAL}`, `,${GLASS}`, ',', `,${METAL}`])).toEqual({
    types: ['Spheres: metal', 'Spheres 2: glass', 'Spheres 3: lambertian', 'Spheres: metal'],
    warnings: [],
  })
  expect(typesFrom('element', ['O,', `O,${GLASS}`, 'O,']).types).toEqual([
    'Oxygen: lambertian',
    'Oxygen 2: glass',
    'Oxygen: lambertian',
  ])
})

test('warns of all that it leaves out or assumes', () => {
  expect(csv(CLEAN).warnings).toEqual([])
  expect(csv('Title\nx (mm),y (m),z,raduis,type\n0,0,0,1,Clay\n10,0,0,1,clay').warnings).toEqual([
    expect.stringContaining('above line 2 is taken for a title'),
    expect.stringContaining('"Clay", "clay" are spelled differently'),
    expect.stringContaining('every radius is 2'),
    expect.stringContaining('not used: "raduis"'),
    expect.stringContaining('different units (mm, m)'),
  ])
})

test('keeps rows and line numbers straight through a long file with line breaks in its names', () => {
  const rows = Array.from({ length: 20_000 }, (_, index) => `"a\r\n\r\n${index}",${index},0,0\r\n`)
  const text = `name,x,y,z\r\n${rows.join('')}`
  expect(csv(text).spheres.map(({ name, center }) => [name, center[0]])).toEqual(
    rows.map((_, at) => [`a\n\n${at}`, at]),
  )
  expect(() => csv(`${text}b,?,0,0`)).toThrow('line 60002:')
})
