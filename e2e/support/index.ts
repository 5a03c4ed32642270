import { expect, test } from '@playwright/test'
import { App, type LaunchOptions } from './app'

export { App, PROJECT, type LaunchOptions } from './app'
export { expect, test }

/** One launch of the app for all the tests of a file or group. Any error in the app fails the test that caused it. */
export function sharedApp(options?: LaunchOptions): App {
  const app = new App()
  test.beforeAll(() => app.launch(options))
  test.afterEach(() => expect(app.errors.splice(0), 'errors in the app').toEqual([]))
  test.afterAll(() => app.dispose())
  return app
}
