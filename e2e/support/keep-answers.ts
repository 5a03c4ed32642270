import type { ElectronApplication } from '@playwright/test'

/**
 * A busy main process can collect the debugger's answer before it is sent. This makes `evaluate` keep each answer
 * there and ask for it again, so that no call is lost or run twice.
 */
export function keepAnswers(app: ElectronApplication): void {
  const evaluate = app.evaluate.bind(app)
  let calls = 0
  app.evaluate = async (work, argument) => {
    const call = `(globalThis.answers ??= [])[${calls++}] ??= (async () => (${String(work)})(electron, argument))()`
    // oxlint-disable-next-line typescript/no-implied-eval -- Playwright sends the function's text; it never runs here.
    const once = new Function('electron', 'argument', `return ${call}`)
    for (;;) {
      try {
        return await evaluate(once, argument)
      } catch (error) {
        if (!String(error).includes('garbage collected')) throw error
      }
    }
  }
}
