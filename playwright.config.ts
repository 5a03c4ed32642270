import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'e2e',
  // The app traces on every core, so two at once would only slow each other.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
})
