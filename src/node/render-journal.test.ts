import { cpSync, mkdirSync, readdirSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { parseScene } from '../core/project/parse'
import { samplesOf } from '../core/render/film'
import { temporaryFolder } from '../testing/temporary-folder'
import { RenderJournal } from './render-journal'

const JOB = { name: 'Bille', width: 8, height: 6, queuedAt: '2026-03-01T10:20:30.000Z' }

function journalWithFrozenJob() {
  const folder = temporaryFolder()
  cpSync(join(import.meta.dirname, '../testing/frozen/render-job-1'), join(folder, 'old'), { recursive: true })
  return { folder, journal: new RenderJournal(folder) }
}

test('version 1 opens', async () => {
  const { journal } = journalWithFrozenJob()
  const { jobs } = await journal.recover()
  expect(jobs).toMatchObject([{ id: 'old', ...JOB, earlierSeconds: 2.5 }])
  expect(parseScene(jobs[0].sceneText).scene.spheres).toHaveLength(1)
  const { film, fields } = await journal.readCheckpoint('old')
  expect([samplesOf(film), fields]).toEqual([4, { seconds: 2.5 }])
})

test('jobs come back in their order, and damage costs the least that it can', async () => {
  const { folder, journal } = journalWithFrozenJob()
  await journal.add({ ...JOB, id: 'z', queuedAt: '2026-01-01T00:00:00.000Z', continues: { entry: 'a', samples: 9 } })
  await journal.add({ ...JOB, id: 'damaged', sceneText: '' })
  writeFileSync(join(folder, 'damaged/job.json'), '{')
  mkdirSync(join(folder, 'half-made'))
  truncateSync(join(folder, 'old/checkpoint.film'), 200)

  const { jobs, faults } = await journal.recover()
  expect(jobs.map(({ id }) => id)).toEqual(['z', 'old'])
  expect(faults).toEqual([expect.stringContaining('job.json: line 1')])
  expect(await journal.readCheckpoint('old')).toBeUndefined()
  expect(readdirSync(folder)).not.toContain('half-made')
})
