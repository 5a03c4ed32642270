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

# Channels of several types. Odd sizes put 32-bit values on odd addresses.
mixed() { write --ch R,G,B,A=1,Z=7 --crop 71x35+0+0 --fullpixels -d half -d G=float -d Z=float "$@"; }
for compression in rle piz pxr24 b44a dwab; do
  mixed --compression $compression -o mixed-$compression.exr
done
write --ch R,G,B,A=1,AO.R=9,AO.G=9,AO.B=9 -d half --compression dwaa -o layers-dwa.exr
write --ch R,G,B,AO.R=9,AO.G=9,AO.B=9 -d half --compression dwaa -o unordered-dwa.exr

write --ch View.AO.R=9,View.AO.G=9,View.AO.B=9,View.Combined.R=R,View.Combined.G=G,View.Combined.B=B -d half -o blender.exr
write --ch a.R=R,a.G=G,a.B=B,b.R=9,b.G=9,b.B=9 -d half -o rival-layers.exr
write --ch Normal.X=R,Normal.Y=G,Normal.Z=B -d half -o normals.exr
write --dup --ch Z=R --swap --siappend -d half -o parts.exr
write --origin -7+13 --attrib openexr:lineOrder decreasingY -d half -o shifted.exr
write --crop 44x28+20+8 --fullsize 60x30+0+0 -d half -o cropped.exr

# sRGB's (0.5, 0.25, 0.125) in other spaces, by their published matrices.
space() {
  oiiotool --nosoftwareattrib --pattern constant:color="$2" 4x2 3 --attrib:type='float[8]' chromaticities "$3" -d float -o "$1"
}
space acescg.exr 0.397352,0.265867,0.146427 0.713,0.293,0.165,0.830,0.128,0.044,0.32168,0.33767
space aces2065.exr 0.337736,0.260346,0.145521 0.7347,0.2653,0,1,0.0001,-0.077,0.32168,0.33767
space rec2020.exr 0.401437,0.265854,0.142148 0.708,0.292,0.170,0.797,0.131,0.046,0.3127,0.3290
space xyz.exr 0.318152,0.294136,0.158281 1,0,0,1,0,0,0.333333,0.333333
space no-space.exr 1,1,1 0.5,0.5,0.5,0.5,0.5,0.5,0.3127,0.3290
