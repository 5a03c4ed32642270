// A Slurm cluster of one node on loopback, with all its state in one folder. It needs root.
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { mkdirSync, writeFileSync } from 'node:fs'
import { createServer } from 'node:net'
import { availableParallelism, hostname } from 'node:os'
import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'

/** Slurm's default is 1,000, which would take a test too long to pass. */
export const MOST_ARRAY_JOBS = 4

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1')
  await once(server, 'listening')
  const { port } = server.address()
  await once(server.close(), 'close')
  return port
}

export async function until(what, isDone) {
  for (let tries = 0; !isDone(); tries++) {
    if (tries > 600) throw new Error(`Gave up waiting for ${what}`)
    await setTimeout(250)
  }
}

export async function startCluster(folder) {
  if (process.getuid() !== 0 || spawnSync('slurmd', ['-V']).error || spawnSync('slurmctld', ['-V']).error) {
    throw new Error('This test needs root, and on Debian: apt-get install slurmctld slurmd munge')
  }
  const at = (name) => join(folder, name)
  const host = hostname().split('.')[0]
  for (const name of ['state', 'spool']) mkdirSync(at(name), { recursive: true })
  writeFileSync(
    at('slurm.conf'),
    `ClusterName=test
SlurmctldHost=${host}(127.0.0.1)
SlurmctldPort=${await freePort()}
SlurmdPort=${await freePort()}
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=root
AuthInfo=socket=${at('munge.socket')}
StateSaveLocation=${at('state')}
SlurmdSpoolDir=${at('spool')}
SlurmctldPidFile=${at('slurmctld.pid')}
SlurmdPidFile=${at('slurmd.pid')}
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MaxArraySize=${MOST_ARRAY_JOBS + 1}
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=${host} NodeAddr=127.0.0.1 CPUs=${availableParallelism()}
PartitionName=all Nodes=ALL Default=YES State=UP
`,
  )
  const env = { ...process.env, SLURM_CONF: at('slurm.conf') }
  const daemons = []
  const start = (program, ...args) => daemons.push(spawn(program, args, { env, stdio: 'ignore' }))
  const ask = (program, ...args) => spawnSync(program, args, { env, encoding: 'utf8', input: '' })
  const stop = async () => {
    for (const daemon of daemons.toReversed()) if (daemon.kill()) await once(daemon, 'exit')
  }

  try {
    execFileSync('mungekey', ['--keyfile', at('munge.key')])
    const files = ['key-file', 'pid-file', 'seed-file'].map((name) => `--${name}=${at(`munge.${name.split('-')[0]}`)}`)
    start('munged', '--foreground', '--force', `--socket=${at('munge.socket')}`, ...files)
    await until('munge', () => ask('munge', '--socket', at('munge.socket')).status === 0)
    start('slurmctld', '-D')
    start('slurmd', '-D')
    await until('the node', () => ask('sinfo', '--noheader', '--format=%t').stdout.trim() === 'idle')
  } catch (error) {
    await stop()
    throw error
  }
  const setPartition = (state) => execFileSync('scontrol', ['update', 'PartitionName=all', `State=${state}`], { env })
  return { env, stop, setPartition, isIdle: () => ask('squeue', '--noheader').stdout === '' }
}
