"""Runs a shader on the machine's GL driver, as one point for each sample. It uses nothing of glstep."""

import os
import re
from collections.abc import Callable
from contextlib import closing
from typing import Any

import numpy as np
from numpy.typing import NDArray

from domain import SAMPLES, TILE, Draw, Floats, Subject, Target, Texture

os.environ["PYOPENGL_PLATFORM"] = "egl"
from OpenGL import EGL, GL  # noqa: E402
from OpenGL.error import GLError  # noqa: E402
from OpenGL.GL.ARB import fragment_program, vertex_program as arb  # noqa: E402

VERTEX_PROGRAM = arb.GL_VERTEX_PROGRAM_ARB
FRAGMENT_PROGRAM = fragment_program.GL_FRAGMENT_PROGRAM_ARB

UNWRITTEN = -54321.0  # what an output holds until the shader writes it

TARGETS = {Target.LINE: GL.GL_TEXTURE_1D, Target.FLAT: GL.GL_TEXTURE_2D,
           Target.RECTANGLE: GL.GL_TEXTURE_RECTANGLE, Target.CUBE: GL.GL_TEXTURE_CUBE_MAP,
           Target.SHADOW: GL.GL_TEXTURE_2D}

# What a vertex stage writes to feed each of a fragment stage's built-in inputs.
FEEDS = {"gl_Color": "gl_FrontColor"}


class Refused(Exception):
    """The driver does not compile or link the shader."""


class Context:
    """A desktop context, current until it is closed. Closing it frees all that was made in it."""

    def __init__(self) -> None:
        surfaceless_platform = 0x31DD  # EGL_PLATFORM_SURFACELESS_MESA
        self.display = EGL.eglGetPlatformDisplay(surfaceless_platform, EGL.EGL_DEFAULT_DISPLAY, None)
        EGL.eglInitialize(self.display, None, None)
        EGL.eglBindAPI(EGL.EGL_OPENGL_API)
        self.handle = EGL.eglCreateContext(self.display, None, EGL.EGL_NO_CONTEXT, None)
        EGL.eglMakeCurrent(self.display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, self.handle)

    def close(self) -> None:
        EGL.eglMakeCurrent(self.display, EGL.EGL_NO_SURFACE, EGL.EGL_NO_SURFACE, EGL.EGL_NO_CONTEXT)
        EGL.eglDestroyContext(self.display, self.handle)


def driver_name() -> str:
    with closing(Context()):
        return ", ".join(GL.glGetString(key).decode() for key in (GL.GL_RENDERER, GL.GL_VERSION))


def singles(values: Floats) -> NDArray[np.float32]:
    return np.ascontiguousarray(values, np.float32)


def upload(texture: Texture) -> int:
    name, target = int(GL.glGenTextures(1)), TARGETS[texture.target]
    height, width = texture.texels.shape[-3:-1]
    GL.glBindTexture(target, name)
    if texture.target == Target.LINE:
        GL.glTexImage1D(target, 0, GL.GL_RGBA32F, width, 0, GL.GL_RGBA, GL.GL_FLOAT,
                        singles(texture.texels))
    elif texture.target == Target.SHADOW:
        GL.glTexImage2D(target, 0, GL.GL_DEPTH_COMPONENT24, width, height, 0, GL.GL_DEPTH_COMPONENT,
                        GL.GL_FLOAT, singles(texture.texels[..., 0]))
        GL.glTexParameteri(target, GL.GL_TEXTURE_COMPARE_MODE, GL.GL_COMPARE_REF_TO_TEXTURE)
    else:
        first = GL.GL_TEXTURE_CUBE_MAP_POSITIVE_X if texture.target == Target.CUBE else target
        for face, texels in enumerate(texture.texels.reshape(-1, height, width, 4)):
            GL.glTexImage2D(first + face, 0, GL.GL_RGBA32F, width, height, 0, GL.GL_RGBA,
                            GL.GL_FLOAT, singles(texels))
    for key in GL.GL_TEXTURE_MIN_FILTER, GL.GL_TEXTURE_MAG_FILTER:
        GL.glTexParameteri(target, key, GL.GL_LINEAR if texture.smooth else GL.GL_NEAREST)
    for key in GL.GL_TEXTURE_WRAP_S, GL.GL_TEXTURE_WRAP_T:
        GL.glTexParameteri(target, key, GL.GL_REPEAT if texture.repeat else GL.GL_CLAMP_TO_EDGE)
    GL.glBindTexture(target, 0)
    return name


def load_matrix(mode: int, matrix: Floats) -> None:
    GL.glMatrixMode(mode)
    GL.glLoadMatrixf(singles(matrix.T))


def set_light(key: int, value: Floats) -> None:
    load_matrix(GL.GL_MODELVIEW, np.eye(4))  # so that a position is in eye space
    GL.glLightfv(GL.GL_LIGHT0, key, singles(value))


STATE: dict[str, Callable[[Floats], Any]] = {
    "gl_ModelViewMatrix": lambda value: load_matrix(GL.GL_MODELVIEW, value),
    "gl_ProjectionMatrix": lambda value: load_matrix(GL.GL_PROJECTION, value),
    "gl_LightSource[0].position": lambda value: set_light(GL.GL_POSITION, value),
    "gl_LightSource[0].ambient": lambda value: set_light(GL.GL_AMBIENT, value),
    "gl_LightSource[0].diffuse": lambda value: set_light(GL.GL_DIFFUSE, value),
    "gl_LightSource[0].specular": lambda value: set_light(GL.GL_SPECULAR, value),
    "gl_FrontMaterial.shininess": lambda value: GL.glMaterialf(GL.GL_FRONT, GL.GL_SHININESS, value),
    "gl_Fog.color": lambda value: GL.glFogfv(GL.GL_FOG_COLOR, singles(value)),
    "gl_Fog.start": lambda value: GL.glFogf(GL.GL_FOG_START, value),
    "gl_Fog.end": lambda value: GL.glFogf(GL.GL_FOG_END, value),
    "gl_Fog.density": lambda value: GL.glFogf(GL.GL_FOG_DENSITY, value),
}


def compile_glsl(stage: int, text: str) -> int:
    shader = int(GL.glCreateShader(stage))
    GL.glShaderSource(shader, text)
    GL.glCompileShader(shader)
    if not GL.glGetShaderiv(shader, GL.GL_COMPILE_STATUS):
        raise Refused(GL.glGetShaderInfoLog(shader).decode())
    return shader


def load_assembly(stage: int, text: str) -> None:
    GL.glEnable(stage)
    # Mesa 22.3 crashes if a program object gets a second text that reads fewer textures.
    arb.glBindProgramARB(stage, arb.glGenProgramsARB(1))
    try:
        arb.glProgramStringARB(stage, arb.GL_PROGRAM_FORMAT_ASCII_ARB, len(text), text.encode())
    except GLError as error:
        raise Refused(GL.glGetString(arb.GL_PROGRAM_ERROR_STRING_ARB).decode()) from error


def without_comments(subject: Subject, text: str) -> str:
    return re.sub("#.*" if subject.is_assembly else "//.*", "", text)


def find_outputs(subject: Subject) -> list[str]:
    """Each gets a render target, in this order."""
    code = without_comments(subject, subject.text)
    if not subject.is_vertex:
        last = max(map(int, re.findall(r"(?:gl_FragData|result\.color)\[(\d)\]", code)), default=0)
        return [f"target {i}" for i in range(last + 1)]
    pattern = (r"result\.(?:position|color|fogcoord|texcoord\[\d\])" if subject.is_assembly else
               r"gl_(?:Position|PointSize|FrontColor|FogFragCoord|TexCoord\[\d\])")
    return sorted(set(re.findall(pattern, code))) + re.findall(r"varying (?:\w+ )+(\w+);", code)


def varying_types(code: str) -> dict[str, str]:
    declared = {name: kind for kind, name in re.findall(r"varying (?:\w+ )?(\w+) (\w+);", code)}
    return declared | {"gl_FogFragCoord": "float", "gl_PointSize": "float"}


def expose_assembly(code: str, outputs: list[str]) -> str:
    """Turns a vertex program's outputs into coordinates, and puts each vertex on its own pixel."""
    start, end = "", "MOV result.position, vertex.attrib[15];\n"
    for i, output in enumerate(outputs):
        code = code.replace(output, f"exposed{i}")
        start += f"TEMP exposed{i}; MOV exposed{i}, {UNWRITTEN};\n"
        end += f"MOV result.texcoord[{i}], exposed{i};\n"
    return code.replace("!!ARBvp1.0\n", "!!ARBvp1.0\n" + start).replace("\nEND", f"\n{end}END")


def expose_glsl(code: str, outputs: list[str]) -> str:
    """The same for GLSL. ES runs as 1.30, which has its qualifiers and gl_TexCoord too."""
    types = varying_types(code)
    version, code = re.sub(r"varying [^;]*;", "", code).split("\n", 1)
    start, end = "attribute vec4 own_pixel;\n", "gl_Position = own_pixel;\n"
    for i, output in enumerate(outputs):
        kind = types.get(output, "vec4")
        code = re.sub(rf"(?<![\w.]){re.escape(output)}(?!\w)", f"exposed{i}", code)
        start += f"{kind} exposed{i} = {kind}({UNWRITTEN});\n"
        padding = f", {UNWRITTEN}" * (3 if kind == "float" else 4 - int(kind[-1]))
        end += f"gl_TexCoord[{i}] = vec4(exposed{i}{padding});\n"
    return (f"{version.replace('100', '130')}\n{start}{code.replace('void main', 'void body')}"
            f"void main() {{ body();\n{end}}}\n")


class Rig:
    """The targets and textures for one subject, and one text of it at a time. It needs a fresh
    Context."""

    def __init__(self, subject: Subject, first: Draw) -> None:
        self.subject = subject
        self.outputs = find_outputs(subject)
        self.code = without_comments(subject, subject.text)
        self.writes_depth = bool(re.search(r"gl_FragDepth|result\.depth", self.code))
        self.textures: dict[Texture, int] = {}
        self.program = 0
        self.uniforms: dict[str, tuple[int, int]] = {}
        self.types = varying_types(self.code)
        # Generic attributes 1 and up carry a fragment shader's inputs.
        self.varyings = [name for name in first.points if name != "gl_FragCoord"
                         and (name in self.types or name.startswith(("gl_", "fragment.")))]
        GL.glBindFramebuffer(GL.GL_FRAMEBUFFER, GL.glGenFramebuffers(1))
        points = [GL.GL_COLOR_ATTACHMENT0 + i for i in range(len(self.outputs))]
        for point in points:
            self.attach(point, GL.GL_RGBA32F)
        GL.glDrawBuffers(points)
        if self.writes_depth:
            self.attach(GL.GL_DEPTH_ATTACHMENT, GL.GL_DEPTH_COMPONENT32F)
            GL.glDepthFunc(GL.GL_ALWAYS)
            GL.glEnable(GL.GL_DEPTH_TEST)
        GL.glClampColor(GL.GL_CLAMP_FRAGMENT_COLOR, GL.GL_FALSE)
        GL.glClampColor(GL.GL_CLAMP_READ_COLOR, GL.GL_FALSE)
        GL.glClearColor(*[UNWRITTEN] * 4)
        GL.glEnable(GL.GL_SCISSOR_TEST)

    def attach(self, point: int, storage: int) -> None:
        buffer = GL.glGenRenderbuffers(1)
        GL.glBindRenderbuffer(GL.GL_RENDERBUFFER, buffer)
        GL.glRenderbufferStorage(GL.GL_RENDERBUFFER, storage, *self.subject.window)
        GL.glFramebufferRenderbuffer(GL.GL_FRAMEBUFFER, point, GL.GL_RENDERBUFFER, buffer)

    def unload(self) -> None:
        GL.glUseProgram(0)
        GL.glDeleteProgram(self.program)
        GL.glDisable(VERTEX_PROGRAM)
        GL.glDisable(FRAGMENT_PROGRAM)
        self.program, self.uniforms = 0, {}

    def link(self, shaders: list[int], attributes: dict[str, int]) -> None:
        self.program = GL.glCreateProgram()
        for shader in shaders:
            GL.glAttachShader(self.program, shader)
            GL.glDeleteShader(shader)
        for name, index in attributes.items():
            GL.glBindAttribLocation(self.program, index, name)
        GL.glLinkProgram(self.program)
        if not GL.glGetProgramiv(self.program, GL.GL_LINK_STATUS):
            raise Refused(GL.glGetProgramInfoLog(self.program).decode())
        GL.glUseProgram(self.program)
        for i in range(GL.glGetProgramiv(self.program, GL.GL_ACTIVE_UNIFORMS)):
            full_name, _, kind = GL.glGetActiveUniform(self.program, i)
            name = bytes(full_name).decode().rstrip("\0").removesuffix("[0]")
            if not name.startswith("gl_"):
                self.uniforms[name] = (GL.glGetUniformLocation(self.program, name), int(kind))

    def generic_attributes(self) -> dict[str, int]:
        """A GLSL vertex shader's own attributes. 0 is one of them only if there is no gl_Vertex."""
        names = re.findall(r"attribute (?:\w+ )+(\w+);", self.code)
        return dict(zip(names, (6, 7, 1) if "gl_Vertex" in self.code else range(15)))

    def load_vertex(self, text: str) -> None:
        code = without_comments(self.subject, text)
        if self.subject.is_assembly:
            load_assembly(VERTEX_PROGRAM, text)
            load_assembly(VERTEX_PROGRAM, expose_assembly(code, self.outputs))
        else:
            GL.glDeleteShader(compile_glsl(GL.GL_VERTEX_SHADER, text))
            self.link([compile_glsl(GL.GL_VERTEX_SHADER, expose_glsl(code, self.outputs))],
                      self.generic_attributes() | {"own_pixel": 15})
        copies = "".join(f"MOV result.color[{i}], fragment.texcoord[{i}];\n"
                         for i in range(len(self.outputs)))
        load_assembly(FRAGMENT_PROGRAM, f"!!ARBfp1.0\nOPTION ARB_draw_buffers;\n{copies}END\n")

    def load_fragment(self, text: str) -> None:
        numbered = list(enumerate(self.varyings, 1))
        if self.subject.is_assembly:
            copies = "".join(f"MOV {name.replace('fragment.', 'result.')}, vertex.attrib[{i}];\n"
                             for i, name in numbered)
            load_assembly(VERTEX_PROGRAM,
                          f"!!ARBvp1.0\nMOV result.position, vertex.attrib[0];\n{copies}END\n")
            load_assembly(FRAGMENT_PROGRAM, text)
            return
        start, body = text.split("\n")[0] + "\nattribute vec4 input0;\n", "gl_Position = input0;\n"
        for i, name in numbered:
            kind = self.types.get(name, "vec4")
            start += f"attribute vec4 input{i};\n"
            start += "" if name.startswith("gl_") else f"varying {kind} {name};\n"
            body += f"{FEEDS.get(name, name)} = {kind}(input{i});\n"
        feeder = f"{start}void main() {{ gl_PointSize = 1.0;\n{body}}}\n"
        self.link([compile_glsl(GL.GL_FRAGMENT_SHADER, text), compile_glsl(GL.GL_VERTEX_SHADER, feeder)],
                  {f"input{i}": i for i in range(len(numbered) + 1)})

    def load(self, text: str) -> None:
        """Raises Refused."""
        self.unload()
        (self.load_vertex if self.subject.is_vertex else self.load_fragment)(text)

    def set_constant(self, name: str, value: Floats) -> None:
        stage = VERTEX_PROGRAM if self.subject.is_vertex else FRAGMENT_PROGRAM
        if name in STATE:
            STATE[name](value)
        elif parameter := re.fullmatch(r"program\.(local|env)\[(\d+)\]", name):
            store = (arb.glProgramLocalParameter4fvARB if parameter[1] == "local" else
                     arb.glProgramEnvParameter4fvARB)
            for i, row in enumerate(singles(value).reshape(-1, 4), int(parameter[2])):
                store(stage, i, row)
        elif name in self.uniforms:
            location, kind = self.uniforms[name]
            if kind in (GL.GL_INT, GL.GL_BOOL):
                GL.glUniform1i(location, int(value))
            elif kind == GL.GL_FLOAT_MAT4:
                GL.glUniformMatrix4fv(location, value.size // 16, True, singles(value))
            else:
                size = [GL.GL_FLOAT, GL.GL_FLOAT_VEC2, GL.GL_FLOAT_VEC3, GL.GL_FLOAT_VEC4].index(kind) + 1
                getattr(GL, f"glUniform{size}fv")(location, value.size // size, singles(value))

    def bind_textures(self, draw: Draw) -> None:
        for texture in draw.textures.values():
            if texture not in self.textures:
                self.textures[texture] = upload(texture)
        for position, (name, texture) in enumerate(draw.textures.items()):
            unit = re.fullmatch(r"texture\[(\d)\]", name)
            if name in self.uniforms:
                GL.glUniform1i(self.uniforms[name][0], position)
            if unit or name in self.uniforms:
                GL.glActiveTexture(GL.GL_TEXTURE0 + (int(unit[1]) if unit else position))
                GL.glBindTexture(TARGETS[texture.target], self.textures[texture])

    def point_at_vertices(self, draw: Draw, arrays: dict[str, NDArray[np.float32]]) -> dict[int, str]:
        """Sets the conventional arrays, and returns the names for the generic ones."""
        conventional: dict[str, tuple[int, Callable[..., Any]]] = {
            "gl_Vertex": (GL.GL_VERTEX_ARRAY, GL.glVertexPointer),
            "gl_Color": (GL.GL_COLOR_ARRAY, GL.glColorPointer),
            "gl_MultiTexCoord0": (GL.GL_TEXTURE_COORD_ARRAY, GL.glTexCoordPointer),
            "gl_Normal": (GL.GL_NORMAL_ARRAY, lambda _, *rest: GL.glNormalPointer(*rest)),
        }
        generic = {index: name for name, index in self.generic_attributes().items()}
        for name in draw.points:
            if name in conventional:
                state, point = conventional[name]
                GL.glEnableClientState(state)
                point(arrays[name].shape[1], GL.GL_FLOAT, 0, arrays[name])
            elif attribute := re.fullmatch(r"vertex\.attrib\[(\d+)\]", name):
                generic[int(attribute[1])] = name
        return generic | {15: "own pixel"}

    def takes(self, name: str) -> bool:
        """Whether a name in the manifest is an input, and not just a step towards one."""
        if self.subject.is_assembly:
            return (name.startswith(("gl_", "program.env"))
                    or (not name.isidentifier() and name in self.code))
        return name.startswith("gl_") or bool(
            re.search(rf"(uniform|attribute|varying) (\w+ )+{re.escape(name)}\b", self.code))

    def check_stated(self, draw: Draw) -> None:
        """An input that the manifest forgot would be 0, and hide the mutants that need it."""
        stated = draw.points.keys() | draw.constants.keys() | draw.textures.keys()
        needed = re.findall(r"(?:uniform|attribute) (?:\w+ )+(\w+)|(program\.local\[\d+\]|texture\[\d\]"
                            r"|fragment\.(?:texcoord\[\d\]|color|fogcoord))", self.code)
        names = {first or second for first, second in needed}
        if not self.subject.is_vertex:
            names |= {name for name in self.types if not name.startswith("gl_")}
        if names - stated:
            raise KeyError(f"{self.subject.name}: no domain for {', '.join(sorted(names - stated))}")

    def run(self, draw: Draw) -> Floats:
        """Returns (outputs, samples, 4). The depth, if it is written, is the last output."""
        for name, value in draw.constants.items():
            self.set_constant(name, value)
        self.bind_textures(draw)
        arrays = {name: singles(value) for name, value in draw.points.items()}
        arrays["own pixel"] = singles((draw.points["gl_FragCoord"] - draw.origin) * 2 / TILE - 1)
        generic = (self.point_at_vertices(draw, arrays) if self.subject.is_vertex else
                   dict(enumerate(["own pixel"] + self.varyings)))
        for index, name in generic.items():
            GL.glEnableVertexAttribArray(index)
            GL.glVertexAttribPointer(index, arrays[name].shape[1], GL.GL_FLOAT, False, 0, arrays[name])
        tile = (*draw.origin, TILE, TILE)
        GL.glViewport(*tile)
        GL.glScissor(*tile)
        GL.glClear(GL.GL_COLOR_BUFFER_BIT | GL.GL_DEPTH_BUFFER_BIT)
        GL.glDrawArrays(GL.GL_POINTS, 0, SAMPLES)
        results = []
        for i in range(len(self.outputs)):
            GL.glReadBuffer(GL.GL_COLOR_ATTACHMENT0 + i)
            results.append(GL.glReadPixels(*tile, GL.GL_RGBA, GL.GL_FLOAT).reshape(SAMPLES, 4))
        if self.writes_depth:
            depth = GL.glReadPixels(*tile, GL.GL_DEPTH_COMPONENT, GL.GL_FLOAT)
            results.append(depth.reshape(SAMPLES, 1).repeat(4, 1))
        return np.array(results, float)
