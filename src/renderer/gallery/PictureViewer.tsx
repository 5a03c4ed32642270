import { ChevronLeft, ChevronRight, ImageDown, Trash2 } from 'lucide-react'
import { useEffect, useRef, useState, type MouseEvent, type PointerEvent } from 'react'
import { flushSync } from 'react-dom'
import type { GalleryEntry } from '../../core/gallery-entry'
import { Button, Dialog, IconButton } from '../ui'
import { deletePicture, describeEntry, exportPicture, imageUrl, useGallery, viewPicture } from './gallery-state'

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

/** One picture at its full size, or shrunk to fit. */
export function PictureViewer({ entry }: { entry: GalleryEntry }) {
  const entries = useGallery((state) => state.entries)
  const index = entries.indexOf(entry)
  const [actualSize, setActualSize] = useState(false)
  const frame = useRef<HTMLDivElement>(null)
  useEffect(() => {
    window.addEventListener('keydown', stepOnArrow)
    return () => window.removeEventListener('keydown', stepOnArrow)
  }, [])

  /** Centres the part of the picture that was at these fractions of the frame. */
  const toggleSize = (across = 0.5, down = 0.5) => {
    flushSync(() => setActualSize(!actualSize))
    const { scrollWidth, scrollHeight, clientWidth, clientHeight } = frame.current!
    frame.current!.scrollTo(across * scrollWidth - clientWidth / 2, down * scrollHeight - clientHeight / 2)
  }
  const toggleAtPointer = ({ nativeEvent, currentTarget }: MouseEvent) =>
    toggleSize(nativeEvent.offsetX / currentTarget.clientWidth, nativeEvent.offsetY / currentTarget.clientHeight)

  const footer = (
    <>
      <IconButton icon={ChevronLeft} label="Newer" keys="Left" disabled={index === 0} onClick={() => step(-1)} />
      <IconButton
        icon={ChevronRight}
        label="Older"
        keys="Right"
        disabled={index === entries.length - 1}
        onClick={() => step(1)}
      />
      <span className="spacer muted truncate">
        {describeEntry(entry)} · {WHEN.format(new Date(entry.finishedAt))}
      </span>
      <Button aria-pressed={actualSize} onClick={() => toggleSize()}>
        Actual size
      </Button>
      <Button variant="danger" icon={Trash2} onClick={() => void deletePicture(entry)}>
        Delete
      </Button>
      <Button variant="primary" icon={ImageDown} onClick={() => void exportPicture(entry)}>
        Export PNG
      </Button>
    </>
  )

  return (
    <Dialog title={entry.name} placement="full" className="viewer" footer={footer} onClose={() => viewPicture(null)}>
      <div ref={frame} className={actualSize ? 'viewer-frame actual' : 'viewer-frame'} tabIndex={0} onPointerMove={pan}>
        <img
          src={imageUrl(entry, 'picture.png')}
          alt={entry.name}
          // One pixel of the picture to one of the screen.
          style={actualSize ? { width: entry.width / devicePixelRatio } : undefined}
          draggable={false}
          onDoubleClick={toggleAtPointer}
        />
      </div>
    </Dialog>
  )
}

function step(by: number): void {
  const { entries, viewed } = useGallery.getState()
  if (viewed) viewPicture(entries[entries.indexOf(viewed) + by] ?? viewed)
}

function stepOnArrow(event: KeyboardEvent): void {
  if (event.key !== 'ArrowLeft' && event.key !== 'ArrowRight') return
  event.preventDefault()
  step(event.key === 'ArrowLeft' ? -1 : 1)
}

function pan({ buttons, target, currentTarget, movementX, movementY }: PointerEvent): void {
  // A press on the frame itself is on its scroll bar.
  if (buttons === 1 && target !== currentTarget) currentTarget.scrollBy(-movementX, -movementY)
}
