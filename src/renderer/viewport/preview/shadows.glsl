// A software rasteriser runs both sides of an `if`, but can skip a loop. So each walk of the tree has a light inner
// loop that finds the next leaf, and work that is not wanted is a loop of no turns.

// The share of ambient light that nearby spheres let through. Each covers (radius / distance)² cos of the hemisphere.
vec3 openness(vec3 place, vec3 normal, int index, bool wanted) {
  const float FADED = 1.0 / (SHADOW_REACH * SHADOW_REACH);
  vec3 open = vec3(1.0);
  for (int node = wanted ? min(leafCount, 1) : 0; node > 0; node = node > 0 ? skip(node) : 0) {
    vec3 toCenter;
    float nearness;
    bool found;
    do {
      vec4 bound = entry(tree, NODE_ENTRIES * node + 1);
      toCenter = bound.xyz - place;
      nearness = bound.w * bound.w / dot(toCenter, toCenter);
      found = nearness > 1.0 && node >= leafCount;
      node = found ? node : nearness > 1.0 ? 2 * node : skip(node);
    } while (!found && node > 0);
    vec4 blocker = entry(tree, NODE_ENTRIES * node + 2);
    float size = nearness * FADED;
    float cover = (size - FADED) / (1.0 - FADED) * max(dot(normalize(toCenter), normal), 0.0);
    if (found && int(blocker.w) == index) {
      // The underside of a sphere faces its own shadow on the ground.
      open *= 1.0 - 0.55 * ground.w * max(-normal.y, 0.0);
    } else if (found && size < 1.01) {
      open *= 1.0 - min(cover, 1.0) * blocker.rgb;
    }
  }
  return open;
}

// The share of one disc in the sky that another covers, from their angular radii and the angle between them.
float eclipse(float lightRadius, float blockerRadius, float apart) {
  float most = min(1.0, blockerRadius * blockerRadius / (lightRadius * lightRadius));
  return most * (1.0 - smoothstep(abs(lightRadius - blockerRadius), lightRadius + blockerRadius + 1e-5, apart));
}

// The share of a round source's light that gets past the spheres nearer than `reach`. `disc` is its direction and
// angular radius.
vec3 visibility(vec3 place, vec4 disc, float reach, int index, bool wanted) {
  vec2 edge = vec2(cos(disc.w), sin(disc.w));
  vec3 seen = vec3(1.0);
  for (int node = wanted ? min(leafCount, 1) : 0; node > 0; node = node > 0 && seen.g + seen.r + seen.b > 0.02 ? skip(node) : 0) {
    vec4 bound;
    vec2 offset;
    bool found;
    do {
      bound = entry(tree, NODE_ENTRIES * node);
      float along = dot(bound.xyz - place, disc.xyz);
      offset = vec2(along, length(bound.xyz - place - along * disc.xyz));
      float radius = abs(bound.w);
      bool crossed = offset.y * edge.x - along * edge.y < radius && along > -radius && along - radius < reach;
      found = crossed && node >= leafCount;
      node = found ? node : crossed ? 2 * node : skip(node);
    } while (!found && node > 0);
    vec4 lens = entry(tree, NODE_ENTRIES * node + 3);
    float away = length(offset);
    float size = asin(min(1.0, abs(bound.w) / away));
    float apart = atan(offset.y, offset.x);
    // Glass gathers what it takes from its shadow into a bright middle.
    float spot = 0.1 * size * size + 0.3 * disc.w * disc.w;
    vec3 gathered = lens.rgb * (0.6 * size * size / spot) * exp(-apart * apart / spot);
    if (found && int(lens.w) != index && bound.w > 0.0 && away > 0.99 * bound.w && away < reach) {
      seen *= 1.0 - eclipse(disc.w, size, apart) * (1.0 - 0.25 * lens.rgb) + gathered;
    }
  }
  return min(seen, 3.0);
}

// The cosine for a source whose angular radius has this sine, which sets gradually.
float facing(float cosine, float sine) {
  float risen = clamp(cosine + sine, 0.0, 2.0 * sine);
  return max(cosine, risen * risen / (4.0 * sine + 1e-9));
}
