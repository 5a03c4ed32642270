// A peer for the benchmark: the book's path tracer in native code, on Intel Embree's sphere primitive. It is written
// to be fast: single precision, Russian roulette, and the first sphere, the ground, tested outside the tree.
// usage: embree SCENE OUT.pfm WIDTH HEIGHT SAMPLES THREADS SEED
// Prints the seconds spent building and tracing, which leave out reading the scene.
#include <embree3/rtcore.h>
#include <xmmintrin.h>

#include <atomic>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <fstream>
#include <nlohmann/json.hpp>
#include <thread>

namespace {
using nlohmann::json;

struct Vec {
  float x, y, z;
};
Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vec operator*(Vec a, Vec b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
Vec operator*(Vec a, float factor) { return {a.x * factor, a.y * factor, a.z * factor}; }
float dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vec cross(Vec a, Vec b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }
Vec unit(Vec a) { return a * (1 / std::sqrt(dot(a, a))); }

Vec vecField(const json& object, const char* key, Vec otherwise = {}) {
  return object.contains(key) ? Vec{object[key][0], object[key][1], object[key][2]} : otherwise;
}

// O'Neill's PCG, with 32 bits of state.
struct Random {
  uint32_t state;

  float uniform() {
    state = state * 747796405u + 2891336453u;
    const uint32_t word = ((state >> ((state >> 28) + 4)) ^ state) * 277803737u;
    return ((word >> 22 ^ word) >> 8) * 0x1p-24f;
  }
  float signedUniform() { return 2 * uniform() - 1; }
  Vec inBall() {
    for (;;) {
      const Vec point{signedUniform(), signedUniform(), signedUniform()};
      if (dot(point, point) < 1 && dot(point, point) > 1e-9f) return point;
    }
  }
  Vec inDisc() {
    for (;;) {
      const Vec point{signedUniform(), signedUniform(), 0};
      if (dot(point, point) <= 1) return point;
    }
  }
};

enum class Kind { Lambertian, Metal, Glass };

struct Material {
  Kind kind;
  Vec color;
  float fuzz, ior;
};

struct Sphere {
  Vec center;
  float radius;
};

struct Camera {
  Vec eye, back, right, up;
  float focusDistance, halfHeight, lensRadius;

  explicit Camera(const json& fields) : eye(vecField(fields, "position")) {
    const Vec fromTarget = eye - vecField(fields, "target");
    back = unit(fromTarget);
    right = unit(cross(vecField(fields, "up", {0, 1, 0}), back));
    up = cross(back, right);
    focusDistance = fields.value("focusDistance", std::sqrt(dot(fromTarget, fromTarget)));
    halfHeight = std::tan(fields["verticalFov"].get<float>() * M_PI / 360) * focusDistance;
    lensRadius = fields.value("aperture", 0.f) / 2;
  }
};

struct World {
  std::vector<Sphere> spheres;
  std::vector<Material> materials;  // One for each sphere.
  int maxDepth;
  RTCScene tree = nullptr;

  explicit World(const json& file) : maxDepth(file["render"].value("maxDepth", 50)) {
    const std::map<std::string, Kind> kinds{
        {"lambertian", Kind::Lambertian}, {"metal", Kind::Metal}, {"glass", Kind::Glass}};
    std::map<std::string, Material> byId;
    for (const json& it : file["materials"]) {
      byId[it["id"]] = {kinds.at(it["type"]), vecField(it, "color", {1, 1, 1}), it.value("fuzz", 0.f),
                        it.value("ior", 1.5f)};
    }
    for (const json& it : file["spheres"]) {
      spheres.push_back({vecField(it, "center"), it["radius"]});
      materials.push_back(byId.at(it["material"]));
    }
  }

  void buildTree(int threads) {
    RTCDevice device = rtcNewDevice(("threads=" + std::to_string(threads)).c_str());
    tree = rtcNewScene(device);
    rtcSetSceneBuildQuality(tree, RTC_BUILD_QUALITY_HIGH);
    RTCGeometry points = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_SPHERE_POINT);
    void* buffer =
        rtcSetNewGeometryBuffer(points, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT4, sizeof(Sphere), spheres.size() - 1);
    std::copy(spheres.begin() + 1, spheres.end(), static_cast<Sphere*>(buffer));
    rtcCommitGeometry(points);
    rtcAttachGeometry(tree, points);
    rtcCommitScene(tree);
  }

  float distanceToGround(Vec origin, Vec direction) const {
    const auto [center, radius] = spheres[0];
    const double x = double(center.x) - origin.x, y = double(center.y) - origin.y, z = double(center.z) - origin.z;
    const double b = x * direction.x + y * direction.y + z * direction.z, c = x * x + y * y + z * z - radius * radius;
    return b > 0 && c > 0 && b * b > c ? c / (b + std::sqrt(b * b - c)) : INFINITY;
  }
};

Vec sky(Vec direction) { return Vec{1, 1, 1} - Vec{.5, .3, 0} * ((direction.y + 1) / 2); }

// Turns `direction` into the scattered one. Returns false if the ray is absorbed.
bool scatter(const Material& material, Vec outward, Vec& direction, Random& random) {
  const bool entering = dot(direction, outward) < 0;
  const Vec normal = entering ? outward : outward * -1;
  const float cosine = std::min(1.f, -dot(direction, normal));
  const Vec mirrored = direction + normal * (2 * cosine);
  if (material.kind == Kind::Lambertian) {
    direction = normal + unit(random.inBall()) * 0.9999f;
  } else if (material.kind == Kind::Metal) {
    direction = material.fuzz > 0 ? mirrored + random.inBall() * material.fuzz : mirrored;
    if (dot(direction, normal) <= 0) return false;
  } else {
    const float ratio = entering ? 1 / material.ior : material.ior;
    const float sineSquared = ratio * ratio * (1 - cosine * cosine);
    const float root = (1 - ratio) / (1 + ratio), slant = 1 - cosine;
    const float reflectance = root * root + (1 - root * root) * slant * slant * slant * slant * slant;
    direction = sineSquared > 1 || random.uniform() < reflectance
                    ? mirrored
                    : direction * ratio + normal * (ratio * cosine - std::sqrt(1 - sineSquared));
  }
  direction = unit(direction);
  return true;
}

Vec followPath(const World& world, Vec origin, Vec direction, Random& random, RTCIntersectContext& context) {
  Vec throughput{1, 1, 1};
  for (int segment = 0, hit = -1; segment < world.maxDepth; segment++) {
    const float farthest = hit == 0 ? INFINITY : world.distanceToGround(origin, direction);
    RTCRayHit query{{origin.x, origin.y, origin.z, 1e-4f, direction.x, direction.y, direction.z, 0, farthest, ~0u}};
    query.hit.geomID = RTC_INVALID_GEOMETRY_ID;
    rtcIntersect1(world.tree, &context, &query);
    if (query.ray.tfar == INFINITY) return throughput * sky(direction);

    hit = query.hit.geomID == RTC_INVALID_GEOMETRY_ID ? 0 : query.hit.primID + 1;
    origin = origin + direction * query.ray.tfar;
    if (!scatter(world.materials[hit], unit(origin - world.spheres[hit].center), direction, random)) break;
    throughput = throughput * world.materials[hit].color;
    if (segment < 3) continue;
    const float survival = std::min(1.f, 4 * std::max({throughput.x, throughput.y, throughput.z}));
    if (random.uniform() >= survival) break;
    throughput = throughput * (1 / survival);
  }
  return {};
}

struct Picture {
  int width, height, samples, seed;
  std::vector<Vec> pixels;  // Rows from the bottom, as PFM has them.
};

void traceRows(const World& world, const Camera& camera, Picture& picture, std::atomic<int>& nextRow) {
  _mm_setcsr(_mm_getcsr() | 0x8040);  // Flush denormals, as Embree's manual asks.
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  const int width = picture.width, height = picture.height, samples = picture.samples;
  const float pixelSize = 2 * camera.halfHeight / height;
  const Vec middle = camera.eye - camera.back * camera.focusDistance;
  for (int y; (y = nextRow++) < height;) {
    for (int x = 0; x < width; x++) {
      Random random{uint32_t((picture.seed * height + y) * width + x) * 2654435761u};
      Vec sum{};
      for (int sample = 0; sample < samples; sample++) {
        const Vec inFocus = middle + camera.right * ((x + random.uniform() - width * .5f) * pixelSize) +
                            camera.up * ((y + random.uniform() - height * .5f) * pixelSize);
        const Vec onLens = camera.lensRadius > 0 ? random.inDisc() * camera.lensRadius : Vec{};
        const Vec origin = camera.eye + camera.right * onLens.x + camera.up * onLens.y;
        sum = sum + followPath(world, origin, unit(inFocus - origin), random, context);
      }
      picture.pixels[y * width + x] = sum * (1.f / samples);
    }
  }
}
}  // namespace

int main(int, char** argv) {
  const json file = json::parse(std::ifstream(argv[1]));
  World world(file);
  const Camera camera(file["camera"]);
  Picture picture{atoi(argv[3]), atoi(argv[4]), atoi(argv[5]), atoi(argv[7]), {}};
  picture.pixels.resize(picture.width * picture.height);
  const int threadCount = atoi(argv[6]);

  const auto start = std::chrono::steady_clock::now();
  world.buildTree(threadCount);
  std::atomic<int> nextRow{0};
  std::vector<std::thread> threads;
  for (int i = 0; i < threadCount; i++) threads.emplace_back([&] { traceRows(world, camera, picture, nextRow); });
  for (std::thread& thread : threads) thread.join();
  printf("seconds %.4f\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());

  std::ofstream out(argv[2], std::ios::binary);
  out << "PF\n" << picture.width << ' ' << picture.height << "\n-1.0\n";
  out.write(reinterpret_cast<const char*>(picture.pixels.data()), picture.pixels.size() * sizeof(Vec));
}
