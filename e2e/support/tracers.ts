import type { App } from './app'

export const tracersOf = (app: App) =>
  app.electron.evaluate(({ app: electron }) =>
    electron
      .getAppMetrics()
      .filter(({ type, name }) => type === 'Utility' && name?.includes('tracer'))
      .map(({ pid, name, cpu }) => ({ pid, name, cpuSeconds: cpu.cumulativeCPUUsage! })),
  )

/** Busy tracers use processor time in every interval, however loaded the machine is. */
export async function areTracersIdle(app: App): Promise<boolean> {
  const used = async () => (await tracersOf(app)).reduce((sum, { cpuSeconds }) => sum + cpuSeconds, 0)
  const before = await used()
  await app.page.waitForTimeout(500)
  return (await used()) === before
}

export const servicePid = (app: App): Promise<number | undefined> =>
  app.electron.evaluate(
    ({ app: electron }) => electron.getAppMetrics().find(({ name }) => name?.includes('render service'))?.pid,
  )
