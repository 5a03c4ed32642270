import { createSocket } from 'node:dgram'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { createServer, type AddressInfo } from 'node:net'
import { basename, dirname, join, relative } from 'node:path'
import { pathToFileURL } from 'node:url'
import { App, expect, PROJECT, test } from './support'
import { enter, exportAs, sceneWith, viewNewest } from './support/gallery'
import { galleryImages, renderButton } from './support/pictures'

// Refusals are logged as errors, so this is no `sharedApp`.
const app = new App()
const netLog = join(app.folder, 'net-log.json')
const secret = join(app.folder, 'secret.png')

test.beforeAll(async () => {
  await app.launch({ scene: sceneWith({}), switches: [`--log-net-log=${netLog}`] })
  // A sound picture, so that only a guard can keep it from loading.
  writeFileSync(secret, readFileSync(join(PROJECT, 'resources/icon/icon.png')))
})
test.afterAll(() => app.dispose())

const request = (name: string, payload?: unknown) =>
  app.page.evaluate((call) => window.desktop.request(...call), [name, payload])

const showsImage = (src: string) =>
  app.page.evaluate(
    (url) =>
      Object.assign(new Image(), { src: url })
        .decode()
        .then(
          () => true,
          () => false,
        ),
    src,
  )

test('the page is sandboxed, and has nothing of Node or Electron but the bridge', async () => {
  const preferences = await app.electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  )
  expect(preferences).toMatchObject({
    sandbox: true,
    contextIsolation: true,
    nodeIntegration: false,
    webviewTag: false,
  })
  expect(await app.page.evaluate(() => ['require', 'process', 'Buffer'].filter((name) => name in window))).toEqual([])
  expect(await app.page.evaluate(() => Object.keys(window.desktop))).toEqual(['request', 'on', 'dropFile'])
})

test('the page runs no script but its own', async () => {
  const refused = await app.page.evaluate(async () => {
    const code = 'window.ran = true'
    const attempts = [
      () => document.head.append(Object.assign(document.createElement('script'), { text: code })),
      () => document.head.append(Object.assign(document.createElement('script'), { src: `data:,${code}` })),
      // oxlint-disable-next-line typescript/no-implied-eval
      () => setTimeout(code),
      () => new Worker(URL.createObjectURL(new Blob([code]))),
    ]
    const directives = []
    for (const attempt of attempts) {
      const violation = new Promise((resolve) => addEventListener('securitypolicyviolation', resolve, { once: true }))
      attempt()
      directives.push((await violation).effectiveDirective)
    }
    return { directives, ran: 'ran' in window }
  })
  expect(refused).toEqual({
    directives: ['script-src-elem', 'script-src-elem', 'script-src', 'worker-src'],
    ran: false,
  })
})

test('every permission but the clipboard is refused', async () => {
  const states = await app.page.evaluate(async () => {
    const names = ['geolocation', 'notifications', 'camera', 'microphone', 'midi', 'clipboard-read']
    const checked = await Promise.all(names.map((name) => navigator.permissions.query({ name })))
    return [await Notification.requestPermission(), ...checked.map(({ state }) => state)]
  })
  expect(states).toEqual([...Array(6).fill('denied'), 'granted'])
})

test('orbray:// serves nothing outside its folders, and file:// serves nothing', async () => {
  const fromPage = relative(join(PROJECT, 'out/renderer'), secret).replaceAll('\\', '/')
  const escapes = [
    fromPage,
    ...['%2f', '%5c', '\\'].map((slash) => fromPage.replaceAll('/', slash)),
    fromPage.replaceAll('..', '%2e%2e'),
    secret,
    'gallery/..%2f../picture.png',
  ]
  writeFileSync(join(app.folder, 'picture.png'), readFileSync(secret))
  const urls = ['orbray://app/index.html', 'orbray://other/index.html', ...escapes.map((to) => `orbray://app/${to}`)]
  const statuses = await app.electron.evaluate(
    ({ net }, all) => Promise.all(all.map(async (url) => (await net.fetch(url)).status)),
    urls,
  )
  expect(statuses).toEqual([200, ...urls.slice(1).map(() => 404)])
  expect(await showsImage(`data:image/png;base64,${readFileSync(secret, 'base64')}`)).toBe(true)
  expect(await showsImage(pathToFileURL(secret).href)).toBe(false)
})

test('every request refuses a malformed payload', async () => {
  const contract = readFileSync(join(PROJECT, 'src/core/desktop-api.ts'), 'utf8')
  const names = /interface Requests \{.*?^\}/ms.exec(contract)![0].match(/(?<=^ {2})\w+(?=\()/gm)!
  expect(names.length).toBeGreaterThan(20)
  for (const name of names)
    expect(await request(name, [[{}]])).toEqual({ ok: false, message: 'The request is malformed.' })
  for (const name of ['constructor', '__proto__', 'nothing'])
    expect(await request(name)).toEqual({ ok: false, message: 'The request is not allowed.' })
})

test("another window's requests are refused, even with the app's page and bridge", async () => {
  const answer = await app.electron.evaluate(
    async ({ BrowserWindow }, preload) => {
      const other = new BrowserWindow({ show: false, webPreferences: { preload } })
      await other.loadURL('orbray://app/index.html')
      return other.webContents.executeJavaScript('desktop.request("listFiles")').finally(() => other.destroy())
    },
    join(PROJECT, 'out/preload/index.cjs'),
  )
  expect(answer).toEqual({ ok: false, message: 'The request is not allowed.' })
})

test('the window cannot name a path to read or write', async () => {
  const { value: files } = await request('listFiles')
  const text = crypto.randomUUID()
  const refusals: [string, unknown, string][] = [
    ['fileDropped', secret, 'cannot name a path'],
    ['readFile', secret, 'malformed'],
    ['readFile', 9999, 'may not read'],
    ['writeFile', { file: files.examples[0].id, text }, 'may not write'],
    ['writeCsv', { file: 9999, text }, 'may not write'],
    ['copyPicture', '../..', 'no such picture'],
  ]
  for (const [name, payload, cause] of refusals) {
    await request('sendText', { text, piece: 'changed' })
    expect(await request(name, payload), name).toEqual({ ok: false, message: expect.stringContaining(cause) })
  }
  const forged = await app.page.evaluate((path) => window.desktop.dropFile(new File([], path)), secret)
  expect(forged.ok).toBe(false)
})

test('the service reads no image that the user did not give to the app', async () => {
  const answer = await app.page.evaluate(
    (path) =>
      new Promise((resolve) => {
        const keep = window.onmessage
        window.onmessage = ({ ports: [port] }) => {
          window.onmessage = keep
          port.onmessage = ({ data }) => data.i === 'mine' && resolve(data.e?.message)
          port.postMessage({ t: 'q', i: 'mine', m: 'readImage', a: [path] })
        }
        void window.desktop.request('connectService')
      }),
    join(PROJECT, 'src/testing/skies/runs.hdr'),
  )
  expect(answer).toContain('choose this image again')
})

test('names from files stay text', async () => {
  const markup = '<img src=x id=injected> &amp; ../$(x)'
  const scene = sceneWith({ width: 16, height: 16, samples: 1 })
  const fileName = 'R&D &lt;b&gt; %2e #1.orbray'
  const path = app.writeScene(
    {
      ...scene,
      materials: [...scene.materials, { id: markup, type: 'metal', color: [1, 1, 1], fuzz: 0 }],
      spheres: [...scene.spheres, { name: markup, center: [2, 1, 0], radius: 1, material: markup }],
    },
    join(app.folder, fileName),
  )
  await app.answer('open', path)
  await app.clickMenu('File', 'Open…')
  await expect.poll(() => app.title()).toBe(`${fileName} — Orbray`)
  await app.page.getByText(markup).first().click()
  await expect(app.page.getByRole('region', { name: 'Inspector' }).getByText(markup).first()).toBeVisible()
  const menuLabels = () =>
    app.electron.evaluate(({ Menu }) => {
      const labels = (menu) => menu?.items.flatMap((item) => [item.label, ...labels(item.submenu)]) ?? []
      return labels(Menu.getApplicationMenu())
    })
  // A doubled ampersand is how a menu writes a plain one.
  await expect.poll(menuLabels).toContainEqual(expect.stringContaining(fileName.replaceAll('&', '&&')))

  await renderButton(app).click()
  await expect(galleryImages(app)).toHaveCount(1)
  const viewer = await viewNewest(app)
  await enter(viewer, 'Name', markup)
  await viewer.getByRole('button', { name: /^Export/ }).click()
  await expect(app.page.getByRole('dialog', { name: `Export “${markup}”` })).toBeVisible()
  await app.takeDialogs()
  await exportAs(app, 'PNG', join(app.folder, 'exported.png'))
  const [{ defaultPath }] = await app.takeDialogs()
  expect(dirname(defaultPath!)).toBe(await app.electron.evaluate((electron) => electron.app.getPath('pictures')))
  expect(basename(defaultPath!)).toBe('_img src=x id=injected_ &amp; .._$(x).png')
  await expect(app.page.locator('#injected')).toHaveCount(0)
})

test('nothing reaches the network, opens a window, navigates or downloads', async () => {
  let contacts = 0
  const tcp = createServer((socket) => (contacts++, socket.destroy())).listen(0, '127.0.0.1')
  const udp = createSocket('udp4', () => contacts++).bind(0, '127.0.0.1')
  await Promise.all([once(tcp, 'listening'), once(udp, 'listening')])
  const [host, udpHost] = [tcp, udp].map((server) => `127.0.0.1:${(server.address() as AddressInfo).port}`)
  const url = `http://${host}/`
  try {
    await app.page.evaluate(
      async ({ url, iceServers }) => {
        const add = (tag, fields) => document.body.appendChild(Object.assign(document.createElement(tag), fields))
        add('link', { rel: 'preconnect', href: url })
        add('link', { rel: 'prefetch', href: url })
        add('iframe', { src: url })
        add('img', { src: url })
        navigator.sendBeacon(url)
        open(url)
        new WebSocket(url)
        await fetch(url).catch(() => {})
        // The content security policy has no say over WebRTC.
        const peer = new RTCPeerConnection({ iceServers })
        peer.createDataChannel('data')
        await peer.setLocalDescription()
        while (peer.iceGatheringState !== 'complete') await new Promise((resolve) => setTimeout(resolve, 20))
      },
      {
        url,
        iceServers: [{ urls: [`stun:${udpHost}`, `turn:${host}?transport=tcp`], username: 'a', credential: 'b' }],
      },
    )

    const stopped = await app.electron.evaluate(async ({ BrowserWindow, net, session }, url) => {
      const { webContents } = BrowserWindow.getAllWindows()[0]
      const isPrevented = (emitter, name, script) =>
        new Promise((resolve) => {
          emitter.once(name, (event) => resolve(event.defaultPrevented))
          void webContents.executeJavaScript(script)
        })
      const link = `Object.assign(document.createElement('a'), { href: 'data:,a', download: 'a' }).click()`
      const fails = (fetching) =>
        fetching.then(
          () => false,
          () => true,
        )
      return {
        download: await isPrevented(webContents.session, 'will-download', link),
        navigation: await isPrevented(webContents, 'will-frame-navigate', `location = '${url}'`),
        // Chromium's own requests pass by the page's guards, as these do.
        fetches: await Promise.all([net.fetch(url), session.fromPartition('bare').fetch(url)].map(fails)),
        windows: BrowserWindow.getAllWindows().map((window) => window.webContents.getURL()),
      }
    }, url)
    expect(stopped).toEqual({
      download: true,
      navigation: true,
      fetches: [true, true],
      windows: ['orbray://app/index.html'],
    })
    await app.quit()
    expect(contacts).toBe(0)
    await fetch(url).catch(() => {})
    expect(contacts, 'the server does count').toBeGreaterThan(0)
  } finally {
    tcp.close()
    udp.close()
  }

  // Chromium's log of the whole launch shows that it asked for nothing by itself, such as a spelling dictionary.
  // The log need not be whole JSON, as the app may end before Chromium closes it.
  const urls = readFileSync(netLog, 'utf8').matchAll(/"url":"((?:http|ws)[^"]*)"/g)
  const asked = Array.from(urls, ([, named]) => new URL(named).host)
  expect(new Set(asked)).toEqual(new Set([host]))
})
