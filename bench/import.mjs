// Times importing. Name any of the parts `command`, `limits` and `window` to run only those.
// The last line is a JSON object of the figures.
import { spawnSync } from 'node:child_process'
import { appendFileSync, mkdtempSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { _electron } from '@playwright/test'

const PROJECT = fileURLToPath(new URL('..', import.meta.url))
const MILLION = 1_000_000
const HEAP_CAP_MB = 512

const folder = mkdtempSync(join(tmpdir(), 'orbray-bench-'))
const figures = {}
function report(name, value) {
  figures[name] = Math.round(value)
  console.log(`${name}: ${figures[name]}`)
}

/** Evenly scattered in a box, and the same on every run. */
const place = (index, digits) =>
  [0.8191725134, 0.6710436067, 0.5497004779].map((step) => (200 * ((index * step) % 1)).toFixed(digits))
const elementOf = (index) => 'CNOH'[index % 4]
/** Another for each row. */
const colorOf = (index) => (index * 7919) % 2 ** 24

const shareOf = (index) => (index * 0.6180339887) % 1
const exactSphere = (index) => [...place(index, 12).map((value) => value / 3), 0.1 + shareOf(index) / 7]
const exactColor = (index) => [shareOf(index), shareOf(index) ** 2, 1 - shareOf(index)]
const toLinear = (channel) => (channel > 0.04045 ? ((channel + 0.055) / 1.055) ** 2.4 : channel / 12.92)

const FORMATS = {
  csv: {
    start: () => 'x,y,z,radius,type\n',
    row: (index) => `${place(index, 6).join()},0.${3 + (index % 5)},${index % 7}\n`,
  },
  'hex.csv': {
    start: () => 'name,x,y,z,radius,color\n',
    row: (index) => `Grain ${index},${place(index, 6).join()},0.5,#${colorOf(index).toString(16).padStart(6, '0')}\n`,
  },
  'rgb.csv': {
    start: () => 'name,x,y,z,radius,r,g,b\n',
    row: (index) => {
      const channels = [16, 8, 0].map((shift) => (((colorOf(index) >> shift) & 255) / 255).toFixed(6))
      return `Grain ${index},${place(index, 6).join()},0.5,${channels.join()}\n`
    },
  },
  // As a script writes a colour map: every digit, and colours that differ by less than a level of 255.
  'smooth.csv': {
    start: () => 'x,y,z,radius,r,g,b\n',
    row: (index) => `${exactSphere(index).join()},${exactColor(index).join()}\n`,
  },
  // The most that Orbray's own export puts in a row: those spheres, each with its material spelled out.
  'exported.csv': {
    start: () => 'name,x,y,z,radius,material,color,material_json\n',
    row: (index) => {
      const levels = exactColor(index).map((channel) => Math.round(255 * channel))
      const hex = `#${Buffer.from(levels).toString('hex')}`
      const definition = JSON.stringify({ type: 'lambertian', color: exactColor(index).map(toLinear), coat: 1 })
      return `,${exactSphere(index).join()},${hex} ${index},${hex},"${definition.replaceAll('"', '""')}"\n`
    },
  },
  xyz: { start: (count) => `${count}\n\n`, row: (index) => `${elementOf(index)} ${place(index, 6).join(' ')}\n` },
  pdb: {
    start: () => '',
    row: (index) => {
      const center = place(index, 3).map((value) => value.padStart(8))
      return `ATOM      1  ${elementOf(index)}   GLY A   1    ${center.join('')}  1.00  0.00\n`
    },
  },
}

function dataFile(format, count) {
  const path = join(folder, `data.${format}`)
  const { start, row } = FORMATS[format]
  // Flushed, so that the disk is not still writing it during the import.
  writeFileSync(path, start(count) + Array.from({ length: count }, (_, index) => row(index)).join(''), { flush: true })
  return path
}

function timeCommand(nodeOptions, ...words) {
  const start = performance.now()
  const command = [...nodeOptions, join(PROJECT, 'out/cli/orbray.js'), ...words]
  const { status, stderr } = spawnSync(process.execPath, command, { cwd: folder, encoding: 'utf8' })
  return { status, stderr, ms: performance.now() - start }
}

function command() {
  const runs = [
    ['csv', MILLION / 4],
    ['csv', MILLION / 2],
    ['csv', MILLION],
    ['hex.csv', MILLION],
    ['rgb.csv', MILLION],
    ['smooth.csv', MILLION],
    ['exported.csv', MILLION],
    ['xyz', MILLION],
    ['pdb', MILLION],
  ]
  for (const [format, count] of runs) {
    const path = dataFile(format, count)
    const [, median, slowest] = Array.from({ length: 3 }, () => {
      const { status, stderr, ms } = timeCommand([], 'import', path, '-o', 'out.orbray')
      if (status !== 0) throw new Error(stderr)
      return ms
    }).sort((a, b) => a - b)
    const name = `${format.split('.')[0]}${count / 1000}k`
    report(`${name}Ms`, median)
    report(`${name}SlowestMs`, slowest)
  }
}

/** Each file is refused by a process whose heap is capped. Most are nearly as large as a file may be. */
function limits() {
  const camera = '"camera": { "position": [0, 0, 9], "target": [0, 0, 0], "verticalFov": 20 }'
  const scene = `{ "format": "orbray", "version": 1, ${camera}, "materials": [{ "id": "a", "type": "glass" }], `
  const filled = (start, row) => (path) => {
    writeFileSync(path, start)
    appendFileSync(path, Buffer.alloc(row.length * Math.floor(399e6 / row.length), row))
  }
  const oversize = (path) => {
    writeFileSync(path, '')
    truncateSync(path, 400e6 + 1)
  }
  const setting = (render) => (path) => writeFileSync(path, `${scene}"render": ${JSON.stringify(render)} }`)
  /** @type {[name: string, ending: string, limit: string, write: (path: string) => void][]} */
  const cases = [
    ['csvRows', 'csv', '2,000,000 spheres', filled('x,y,z,radius\n', FORMATS.csv.row(1).replace(/,\d+\n/, '\n'))],
    ['xyzRows', 'xyz', '2,000,000 spheres', filled('9000000\n\n', FORMATS.xyz.row(1))],
    ['pdbRows', 'pdb', '2,000,000 spheres', filled('', FORMATS.pdb.row(1))],
    ['csvLine', 'csv', '1,000,000 characters', filled('x,y,z\n1,2,3\n', '1,')],
    ['dataBytes', 'csv', '400 MB', oversize],
    [
      'sceneSpheres',
      'orbray',
      '2,000,000 spheres',
      filled(`${scene}"spheres": [`, `{ "center": [${place(1, 13).join(', ')}], "radius": 1, "material": "a" },\n`),
    ],
    ['sceneValues', 'orbray', '50,000,000 values', filled(`${scene}"notes": [`, '0,')],
    ['sceneBytes', 'orbray', '400 MB', oversize],
    ['sceneSide', 'orbray', '16,384', setting({ width: 16385 })],
    ['scenePixels', 'orbray', '67,108,864 pixels', setting({ width: 16384, height: 16384 })],
    ['sceneSamples', 'orbray', '1,048,576', setting({ samples: 2 ** 20 + 1 })],
    ['sceneDepth', 'orbray', '1,024', setting({ maxDepth: 1025 })],
  ]
  for (const [name, ending, limit, write] of cases) {
    const path = join(folder, `limit.${ending}`)
    write(path)
    const words = ending === 'orbray' ? ['render', path, '-o', 'out.png'] : ['import', path, '-o', 'out.orbray']
    const { status, stderr, ms } = timeCommand([`--max-old-space-size=${HEAP_CAP_MB}`], ...words)
    if (status !== 1 || !stderr.includes(limit)) throw new Error(`${name} was not refused by name: ${stderr}`)
    report(`${name}RefusedMs`, ms)
    rmSync(path)
  }
}

async function importInWindow(format) {
  const path = dataFile(format, MILLION)
  const prefix = format.split('.')[0]
  const app = await _electron.launch({
    executablePath: process.env.ELECTRON_EXEC_PATH,
    args: [
      PROJECT,
      `--user-data-dir=${join(folder, `user-data-${prefix}`)}`,
      ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ],
  })
  const page = await app.firstWindow()
  const button = (name) => page.getByRole('dialog').getByRole('button', { name, exact: true })
  const until = (condition) => page.waitForFunction(condition, undefined, { polling: 20, timeout: 120_000 })
  const clickMenu = (label, answer) =>
    app.evaluate(
      ({ dialog, Menu }, { label, answer }) => {
        dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [answer] })
        dialog.showSaveDialog = async () => ({ canceled: false, filePath: answer })
        const items = Menu.getApplicationMenu().items.flatMap((menu) => menu.submenu?.items ?? [])
        items.find((item) => item.label === label).click()
      },
      { label, answer },
    )
  /** How long `act` takes, and the longest that the window went without running a timer. */
  async function measure(name, act) {
    const watch = await page.evaluateHandle(() => {
      const start = performance.now()
      let [last, stall] = [start, 0]
      const tick = () => {
        stall = Math.max(stall, performance.now() - last)
        last = performance.now()
      }
      const timer = setInterval(tick, 4)
      return () => {
        clearInterval(timer)
        tick()
        return { ms: last - start, stall }
      }
    })
    await act()
    const { ms, stall } = await watch.evaluate((stop) => stop())
    report(`${prefix}${name}Ms`, ms)
    report(`${prefix}${name}LongestStallMs`, stall)
  }
  const preview = async () => {
    await clickMenu('Import…', path)
    await until(() => document.querySelector('.import-table'))
  }

  try {
    await page.waitForSelector('[data-picture=done]', { timeout: 120_000 })
    await measure('Preview', preview)
    await button('Import').click()
    await until(() => document.querySelector('.import-progress progress')?.value > 0.2)
    await measure('Cancel', async () => {
      await page.keyboard.press('Escape')
      await until(() => !document.querySelector('.dialog.import'))
    })
    await preview()
    await measure('Import', async () => {
      await button('Import').click()
      await until(() => document.title.startsWith('• data'))
    })
    await measure('FirstPicture', () =>
      until(() => document.querySelector('[data-picture=rough], [data-picture=done]')),
    )
    await until(() => document.querySelector('[data-picture=done]'))
    await measure('Save', async () => {
      await clickMenu('Save', join(folder, 'saved.orbray'))
      await until(() => document.title.startsWith('saved'))
    })
  } finally {
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].destroy())
    await app.close()
  }
}

async function window() {
  for (const format of ['csv', 'hex.csv']) await importInWindow(format)
}

const PARTS = { command, limits, window }
try {
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) await PARTS[name]()
  console.log(JSON.stringify(figures))
} finally {
  rmSync(folder, { recursive: true, force: true, maxRetries: 3 })
}
