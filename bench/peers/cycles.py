"""A peer for the benchmark: Blender Cycles on the processor, with the spheres as analytic points.

usage: blender -b --factory-startup -P cycles.py -- SCENE OUT.pfm WIDTH HEIGHT SAMPLES THREADS SEED

Prints the seconds that the render call took. The picture is close to Orbray's but not the same: rough metal is GGX,
and glass points seem to refract only on the way in, which spares Cycles some rays. Written for Blender 3.4.
"""

import json
import math
import sys
import time
from array import array

import bpy
from mathutils import Matrix, Vector

# For each type of material: Blender's shader, and the input that the material's one number goes to.
SHADERS = {
    "lambertian": ("ShaderNodeBsdfDiffuse", None),
    "metal": ("ShaderNodeBsdfGlossy", "Roughness"),
    "glass": ("ShaderNodeBsdfGlass", "IOR"),
}


def number_of(material):
    return material.get("ior", 1.5) if material["type"] == "glass" else math.sqrt(material.get("fuzz", 0) / 3)


def make_material(kind):
    """One material for all spheres of a type, which takes its values from each point."""
    material = bpy.data.materials.new(kind)
    material.use_nodes = True
    nodes, links = material.node_tree.nodes, material.node_tree.links
    shader_name, number_input = SHADERS[kind]
    shader = nodes.new(shader_name)
    links.new(shader.outputs[0], nodes["Material Output"].inputs["Surface"])
    for name, output, socket in [("tint", "Color", "Color"), ("number", "Fac", number_input)]:
        if socket:
            attribute = nodes.new("ShaderNodeAttribute")
            attribute.attribute_name = name
            links.new(attribute.outputs[output], shader.inputs[socket])
    return material


def make_points_modifier(kind):
    """Turns a mesh's vertices into spheres."""
    tree = bpy.data.node_groups.new(kind, "GeometryNodeTree")
    tree.inputs.new("NodeSocketGeometry", "Geometry")
    tree.outputs.new("NodeSocketGeometry", "Geometry")
    size = tree.nodes.new("GeometryNodeInputNamedAttribute")
    size.inputs["Name"].default_value = "size"
    points = tree.nodes.new("GeometryNodeMeshToPoints")
    paint = tree.nodes.new("GeometryNodeSetMaterial")
    paint.inputs["Material"].default_value = make_material(kind)
    tree.links.new(tree.nodes.new("NodeGroupInput").outputs[0], points.inputs["Mesh"])
    tree.links.new(next(output for output in size.outputs if output.enabled), points.inputs["Radius"])
    tree.links.new(points.outputs[0], paint.inputs["Geometry"])
    tree.links.new(paint.outputs[0], tree.nodes.new("NodeGroupOutput").inputs[0])
    return tree


def add_spheres(scene, file, kind):
    by_id = {material["id"]: material for material in file["materials"]}
    spheres = [sphere for sphere in file["spheres"] if by_id[sphere["material"]]["type"] == kind]
    materials = [by_id[sphere["material"]] for sphere in spheres]
    mesh = bpy.data.meshes.new(kind)
    mesh.from_pydata([sphere["center"] for sphere in spheres], [], [])
    colors = [channel for material in materials for channel in material.get("color", [1, 1, 1])]
    mesh.attributes.new("size", "FLOAT", "POINT").data.foreach_set("value", [sphere["radius"] for sphere in spheres])
    mesh.attributes.new("tint", "FLOAT_VECTOR", "POINT").data.foreach_set("vector", colors)
    mesh.attributes.new("number", "FLOAT", "POINT").data.foreach_set("value", list(map(number_of, materials)))
    cloud = bpy.data.objects.new(kind, mesh)
    cloud.modifiers.new("points", "NODES").node_group = make_points_modifier(kind)
    scene.collection.objects.link(cloud)


def add_camera(scene, fields):
    from_target = Vector(fields["position"]) - Vector(fields["target"])
    back = from_target.normalized()
    right = Vector(fields.get("up", [0, 1, 0])).cross(back).normalized()
    camera = bpy.data.cameras.new("camera")
    camera.sensor_fit = "VERTICAL"
    camera.angle_y = math.radians(fields["verticalFov"])
    camera.clip_end = 1e6
    if fields.get("aperture"):
        camera.dof.use_dof = True
        camera.dof.focus_distance = fields.get("focusDistance", from_target.length)
        camera.dof.aperture_fstop = camera.lens / 1000 / fields["aperture"]
    scene.camera = bpy.data.objects.new("camera", camera)
    turn = Matrix((right, back.cross(right), back)).transposed().to_4x4()
    scene.camera.matrix_world = Matrix.Translation(fields["position"]) @ turn
    scene.collection.objects.link(scene.camera)


def add_sky(scene):
    """The book's gradient, which is affine in the direction's y."""
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    scene.world.cycles.sampling_method = "NONE"
    nodes, links = scene.world.node_tree.nodes, scene.world.node_tree.links
    parts = nodes.new("ShaderNodeSeparateXYZ")
    blend = nodes.new("ShaderNodeVectorMath")
    blend.operation = "MULTIPLY_ADD"
    blend.inputs[1].default_value = (-0.25, -0.15, 0)
    blend.inputs[2].default_value = (0.75, 0.85, 1)
    links.new(nodes.new("ShaderNodeTexCoord").outputs["Generated"], parts.inputs[0])
    links.new(parts.outputs["Y"], blend.inputs[0])
    links.new(blend.outputs[0], nodes["Background"].inputs["Color"])


def main(path, out, *numbers):
    width, height, samples, threads, seed = map(int, numbers)
    with open(path, encoding="utf-8") as handle:
        file = json.load(handle)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    for kind in SHADERS:
        add_spheres(scene, file, kind)
    add_camera(scene, file["camera"])
    add_sky(scene)

    render, cycles = scene.render, scene.cycles
    render.engine = "CYCLES"
    render.resolution_x, render.resolution_y, render.resolution_percentage = width, height, 100
    render.threads_mode, render.threads = "FIXED", threads
    render.image_settings.file_format, render.filepath = "OPEN_EXR", out + ".exr"
    cycles.samples, cycles.seed = samples, seed
    # Nothing biased, as in Orbray.
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.pixel_filter_type, cycles.blur_glossy, cycles.sample_clamp_indirect = "BOX", 0, 0
    depth = file["render"].get("maxDepth", 50)
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = cycles.transmission_bounces = depth

    start = time.perf_counter()
    bpy.ops.render.render(write_still=True)
    print(f"seconds {time.perf_counter() - start:.4f}")

    pixels = array("f", bpy.data.images.load(render.filepath).pixels[:])
    del pixels[3::4]
    with open(out, "wb") as handle:
        handle.write(f"PF\n{width} {height}\n-1.0\n".encode() + pixels.tobytes())


main(*sys.argv[sys.argv.index("--") + 1 :])
