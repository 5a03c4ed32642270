import { parentPort, workerData } from 'node:worker_threads'
import { compressJpeg, type RgbaImage } from '../node/images/jpeg'

const port = parentPort!
port.postMessage(compressJpeg(workerData as RgbaImage))
