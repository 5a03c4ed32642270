#!/bin/sh
# Writes the sample skies with OpenImageIO, so that the readers are tested against another program's files.
set -e
cd "$(dirname "$0")"

write() {
  oiiotool --nosoftwareattrib --pattern constant:color=0.5,0.5,0.5 72x36 3 \
    --fill:color=4,0.25,0.25 36x18+0+0 --fill:color=0.25,2,0.25 36x18+36+0 --fill:color=0.25,0.25,1 36x18+0+18 "$@"
}

write -o runs.hdr
write -d half --compression zip -o half-zip.exr
write -d float --compression zip -o float-zip.exr
write -d half --compression piz -o half-piz.exr
write -d half --compression dwaa -o half-dwa.exr
write -d half --compression zip --tile 32 32 -o tiled.exr
write -d half --compression zip --ch Y=R -o luminance.exr
