/* The tables of migrate/lint/advice.h. */
#include "migrate/lint/advice.h"

const Advice advice_before_renaming[] = {
    {"glBindProgramARB glGenProgramsARB glDeleteProgramsARB glIsProgramARB glProgramStringARB "
     "glGetProgramivARB glGetProgramStringARB gl*ProgramNV gl*ProgramsNV glGetProgramivNV",
     ON_EMBEDDED, STEP_GLSL, "translate the assembly to GLSL, and use a program object"},
    {"GL_FLOAT_R*_NV GL_*_FLOAT32_ATI GL_*_FLOAT32_APPLE", ON_DESKTOP, REMEDY_MANUAL,
     "use GL_RGBA32F_ARB or another format of ARB_texture_float"},
    {"GL_RGBA8 GL_RGB8 GL_RGBA8_EXT GL_RGB8_EXT", ON_GLES2, REMEDY_RENAME,
     "use GL_RGBA or GL_RGB for a texture, and the _OES name for a renderbuffer"},
    {"gluOrtho2D gluPerspective gluLookAt gluPickMatrix", ON_EMBEDDED, STEP_BUILTINS,
     "compute the matrix, and pass it to the vertex shader as a uniform"},
    {"gluBuild2DMipmaps", ON_EMBEDDED, REMEDY_MANUAL, "upload level 0, and call glGenerateMipmap"},
    {"gluSphere gluCylinder gluDisk gluPartialDisk glutSolid* glutWire*", ON_EMBEDDED,
     STEP_RETAINED, "keep the shape's triangles in a vertex buffer"},
    {NULL, 0, 0, NULL},
};

/* The fixed stages' switches have their advice in core/pipeline/settings.h. */
const Advice advice_for_api[] = {
    {"glBegin glEnd", ON_EMBEDDED, STEP_RETAINED,
     "put the vertices in a buffer, and call glDrawArrays"},
    {"glVertex[234]* glTexCoord[1-4]* glMultiTexCoord[1-4]* glColor[34]* glNormal3* "
     "glSecondaryColor3* glFogCoord[fd]* glRect* glArrayElement",
     ON_EMBEDDED, STEP_RETAINED,
     "put the values in a vertex buffer, and set it with glVertexAttribPointer"},
    {"glVertexAttrib[1-4]*", ON_EMBEDDED, STEP_RETAINED,
     "use glVertexAttrib4f, or a vertex buffer"},
    {"gl*List gl*Lists glListBase GL_COMPILE GL_COMPILE_AND_EXECUTE GL_LIST_*", ON_EMBEDDED,
     STEP_RETAINED, "keep the vertices in a buffer, and make the other calls each time"},
    {"glMultiDrawArrays glMultiDrawElements glLockArrays glUnlockArrays", ON_EMBEDDED,
     STEP_RETAINED, "draw each range from a vertex buffer by itself"},
    {"glProgram*Parameter* glGetProgram*Parameter*", ON_EMBEDDED, STEP_GLSL,
     "declare a uniform, and set it with glUniform4fv"},
    {"GL_VERTEX_PROGRAM_POINT_SIZE", ON_EMBEDDED, STEP_GLSL,
     "remove it: gl_PointSize always counts"},
    {"GL_FRAGMENT_PROGRAM* GL_VERTEX_PROGRAM* GL_PROGRAM_FORMAT* GL_PROGRAM_STRING", ON_EMBEDDED,
     STEP_GLSL, "translate the assembly to GLSL, and select it with glUseProgram"},
    {"GL_PROGRAM_ERROR_* GL_PROGRAM_*NATIVE* GL_PROGRAM_INSTRUCTIONS GL_PROGRAM_LENGTH",
     ON_EMBEDDED, STEP_GLSL, "ask a program object for GL_LINK_STATUS"},
    {"GL_MAX_PROGRAM_* GL_MAX_*_UNIFORM_COMPONENTS", ON_EMBEDDED, STEP_GLSL,
     "ask for GL_MAX_FRAGMENT_UNIFORM_VECTORS or GL_MAX_VERTEX_UNIFORM_VECTORS"},
    {"glDrawBuffers glDrawBuffer GL_COLOR_ATTACHMENT* GL_DRAW_BUFFER* GL_MAX_DRAW_BUFFERS "
     "GL_MAX_COLOR_ATTACHMENTS GL_AUX*",
     ON_EMBEDDED, STEP_SPLIT, "draw once for each target, attached to GL_COLOR_ATTACHMENT0"},
    {"glReadBuffer GL_READ_BUFFER GL_READ_FRAMEBUFFER GL_DRAW_FRAMEBUFFER", ON_EMBEDDED, STEP_SPLIT,
     "bind GL_FRAMEBUFFER, and attach the texture to GL_COLOR_ATTACHMENT0"},
    {"GL_*RECTANGLE* GL_SAMPLER_2D_RECT*", ON_EMBEDDED, STEP_NORMALIZE,
     "use GL_TEXTURE_2D, with coordinates from 0 to 1"},
    {"GL_CLAMP GL_CLAMP_TO_BORDER GL_TEXTURE_BORDER*", ON_EMBEDDED, STEP_NORMALIZE,
     "use GL_CLAMP_TO_EDGE, and choose the border colour in the shader"},
    {"GL_QUADS GL_QUAD_STRIP GL_POLYGON", ON_EMBEDDED, STEP_TRIANGLES,
     "use GL_TRIANGLES, GL_TRIANGLE_STRIP or GL_TRIANGLE_FAN"},
    {"glMatrixMode glLoadIdentity gl*Matrix glLoad*Matrix[fd] glMult*Matrix[fd] glOrtho* "
     "glFrustum* glTranslate? glRotate? glScale? GL_MODELVIEW* GL_PROJECTION* GL_*MATRIX* "
     "GL_MATRIX*",
     ON_EMBEDDED, STEP_BUILTINS,
     "compute the matrix, and pass it to the vertex shader as a uniform"},
    {"gl*ClientState glClientActiveTexture glVertexPointer glNormalPointer gl*ColorPointer "
     "gl*CoordPointer glInterleavedArrays GL_VERTEX_ARRAY GL_NORMAL_ARRAY GL_*COLOR_ARRAY "
     "GL_*COORD*_ARRAY GL_*V[234]F",
     ON_EMBEDDED, STEP_BUILTINS,
     "declare an attribute, and use glVertexAttribPointer and glEnableVertexAttribArray"},
    {"GL_LIGHT_MODEL_TWO_SIDE", ON_EMBEDDED, STEP_LIGHTING,
     "light both sides in the vertex shader, and choose by gl_FrontFacing"},
    {"glColorMaterial GL_COLOR_MATERIAL_* GL_LIGHT_MODEL_LOCAL_VIEWER", ON_EMBEDDED, STEP_LIGHTING,
     "compute this kind of lighting in the vertex shader"},
    {"GL_LIGHT_MODEL_COLOR_CONTROL GL_SEPARATE_SPECULAR_COLOR GL_SINGLE_COLOR GL_COLOR_SUM*",
     ON_EMBEDDED, STEP_LIGHTING,
     "pass the second colour as a varying, and add it after the textures"},
    {"glLight* glMaterial* glGetLight* glGetMaterial* GL_LIGHT* GL_MAX_LIGHTS "
     "GL_AMBIENT* GL_DIFFUSE GL_SPECULAR GL_EMISSION GL_SHININESS GL_POSITION GL_SPOT_* "
     "GL_*_ATTENUATION",
     ON_EMBEDDED, STEP_BUILTINS,
     "pass the values as uniforms, and compute their effect in the vertex shader"},
    {"GL_COMBINE4 GL_SOURCE3_* GL_OPERAND3_* GL_FOG_DISTANCE_MODE GL_EYE_RADIAL "
     "GL_EYE_PLANE_ABSOLUTE",
     ON_EMBEDDED, REMEDY_MANUAL, "compute it in a shader"},
    {"GL_ADD_SIGNED GL_COMBINE GL_COMBINE_RGB GL_COMBINE_ALPHA GL_SOURCE[0-2]_* GL_SRC[0-2]_* "
     "GL_OPERAND[0-2]_* GL_PREVIOUS "
     "GL_PRIMARY_COLOR GL_CONSTANT GL_INTERPOLATE GL_SUBTRACT GL_DOT3_* GL_RGB_SCALE "
     "GL_ALPHA_SCALE GL_TEXTURE_ENV_COLOR",
     ON_EMBEDDED, STEP_COMBINE, "combine the colours in the fragment shader"},
    {"GL_*TEXTURE_LOD_BIAS GL_TEXTURE_FILTER_CONTROL", ON_EMBEDDED, STEP_COMBINE,
     "give the bias to texture2D, as its last argument"},
    {"glTexEnv* glGetTexEnv* GL_TEXTURE_ENV* GL_MODULATE GL_DECAL GL_ADD", ON_EMBEDDED,
     STEP_BUILTINS, "combine the colours in the fragment shader"},
    {"glTexGen* glGetTexGen* GL_TEXTURE_GEN_* GL_[STRQ] GL_EYE_LINEAR GL_EYE_PLANE "
     "GL_OBJECT_LINEAR GL_OBJECT_PLANE "
     "GL_SPHERE_MAP GL_NORMAL_MAP GL_REFLECTION_MAP",
     ON_EMBEDDED, STEP_TEXGEN, "compute the coordinates in the vertex shader"},
    {"glFog* GL_FOG* GL_EXP GL_EXP2 GL_FRAGMENT_DEPTH", ON_EMBEDDED, STEP_FOG,
     "pass the values as uniforms, and mix the fog in the fragment shader"},
    {"glClipPlane glGetClipPlane GL_CLIP_PLANE* GL_MAX_CLIP_PLANES", ON_EMBEDDED, STEP_CLIP,
     "pass the distance from the plane as a varying, and discard"},
    {"glPointSize glPointParameter* GL_POINT_SIZE* GL_POINT_FADE_* GL_POINT_SPRITE* "
     "GL_COORD_REPLACE",
     ON_EMBEDDED, STEP_BUILTINS, "write gl_PointSize in the vertex shader, and read gl_PointCoord"},
    {"GL_MAX_TEXTURE_COORDS GL_MAX_VARYING_FLOATS", ON_EMBEDDED, STEP_BUILTINS,
     "ask for GL_MAX_VARYING_VECTORS"},
    {"GL_MAX_TEXTURE_UNITS", ON_EMBEDDED, STEP_BUILTINS, "ask for GL_MAX_TEXTURE_IMAGE_UNITS"},
    {"GL_*32F GL_*16F GL_FLOAT_R* GL_*_FLOAT32 GL_*_FLOAT16 GL_HALF_FLOAT GL_RGBA16 GL_RGB16 "
     "GL_LUMINANCE16* GL_ALPHA16 GL_INTENSITY*",
     ON_EMBEDDED, STEP_PACK,
     "store the numbers in RGBA8, and encode and decode them in the shader"},
    {"glClampColor GL_CLAMP_*_COLOR GL_FIXED_ONLY", ON_EMBEDDED, STEP_PACK,
     "remove it: packed numbers are not clamped"},
    {"GL_*TEXTURE*_1D GL_SAMPLER_1D gl*Image1D glFramebufferTexture1D", ON_EMBEDDED, STEP_ESSL,
     "use a 2D texture that is one texel high"},
    {"glCreateShader glShaderSource glShaderBinary glCompileShader glAttachShader "
     "glDetachShader glLinkProgram glValidateProgram glGetShader* glGetAttached* "
     "glGetProgramInfoLog glGetInfoLog glGetObjectParameter* glGetProgramBinary "
     "glReleaseShaderCompiler GL_VERTEX_SHADER GL_FRAGMENT_SHADER GL_*COMPILE_STATUS "
     "GL_*VALIDATE_STATUS GL_*INFO_LOG_LENGTH GL_*SHADER_BINARY_FORMATS GL_SHADER_* "
     "GL_ATTACHED_SHADERS GL_PROGRAM_BINARY_LENGTH",
     ON_GLSC2, STEP_OFFLINE,
     "compile ahead of time with glstep compile, and load with glProgramBinary"},
    {"glDelete* GL_DELETE_STATUS", ON_GLSC2, STEP_OFFLINE,
     "remove it: objects are made at set-up, and last as long as the context"},
    {"glTexImage2D", ON_GLSC2, STEP_OFFLINE, "use glTexStorage2D once, and then glTexSubImage2D"},
    {"glCompressedTexImage2D", ON_GLSC2, STEP_OFFLINE,
     "use glTexStorage2D once, and then glCompressedTexSubImage2D"},
    {"glCopyTexImage2D glCopyTexSubImage2D", ON_GLSC2, STEP_OFFLINE,
     "draw into the texture through a framebuffer"},
    {"glReadPixels", ON_GLSC2, STEP_OFFLINE, "use glReadnPixels"},
    {"glGetUniform[fi]v", ON_GLSC2, STEP_OFFLINE, "use glGetnUniformfv or glGetnUniformiv"},
    {"glDrawElements", ON_GLSC2, STEP_OFFLINE, "use glDrawRangeElements"},
    {"glBindAttribLocation", ON_GLSC2, STEP_OFFLINE, "ask with glGetAttribLocation"},
    {"glIsBuffer glIsFramebuffer glIsRenderbuffer glIsProgram glIsShader glIsTexture "
     "glGetActive* GL_ACTIVE_ATTRIBUTE* GL_ACTIVE_UNIFORM* GL_BOOL* GL_INT_VEC? GL_FLOAT_VEC? "
     "GL_FLOAT_MAT?",
     ON_GLSC2, STEP_OFFLINE, "keep your own record: objects and programs are known before the run"},
    {"GL_LUMINANCE* GL_ALPHA GL_ALPHA8", ON_GLSC2, STEP_OFFLINE,
     "use GL_R8, GL_RG8 or GL_RGBA8, and swizzle in the shader"},
    {"GL_DEPTH_COMPONENT GL_DEPTH_COMPONENT24 GL_DEPTH_COMPONENT32", ON_EMBEDDED, REMEDY_MANUAL,
     "use a GL_DEPTH_COMPONENT16 renderbuffer; to read depths, write them as colours"},
    {"GL_TEXTURE_COMPARE_* GL_COMPARE_R*_TO_TEXTURE GL_DEPTH_TEXTURE_MODE GL_SAMPLER_*_SHADOW",
     ON_EMBEDDED, REMEDY_MANUAL, "keep the depths in a colour texture, and compare in the shader"},
    {"GL_*CUBE*", ON_GLSC2, REMEDY_MANUAL, "lay the faces side by side in a 2D texture"},
    {"GL_*3D* gl*Image3D glFramebufferTexture3D GL_TEXTURE_WRAP_R", ON_EMBEDDED, REMEDY_MANUAL,
     "lay the slices side by side in a 2D texture"},
    {"GL_LUMINANCE8* GL_ALPHA8", ON_GLES2, REMEDY_RENAME,
     "use GL_LUMINANCE, GL_LUMINANCE_ALPHA or GL_ALPHA"},
    {"glClearDepth", ON_EMBEDDED, REMEDY_RENAME, "use glClearDepthf"},
    {"glDepthRange", ON_EMBEDDED, REMEDY_RENAME, "use glDepthRangef"},
    {"glGetDoublev", ON_EMBEDDED, REMEDY_RENAME, "use glGetFloatv"},
    {"glPixelStoref", ON_EMBEDDED, REMEDY_RENAME, "use glPixelStorei"},
    {"glDrawRangeElements", ON_GLES2, REMEDY_RENAME, "use glDrawElements"},
    {"glReadnPixels", ON_GLES2, REMEDY_RENAME, "use glReadPixels"},
    {"glTexStorage2D", FEATURE(MUTABLE_STORAGE), REMEDY_MANUAL, "use glTexImage2D"},
    {"glGetObjectParameter*", WITH_SHADER_OBJECTS, REMEDY_RENAME,
     "use glGetShaderiv or glGetProgramiv"},
    {"glGetInfoLog", WITH_SHADER_OBJECTS, REMEDY_RENAME,
     "use glGetShaderInfoLog or glGetProgramInfoLog"},
    {"glDeleteObject", WITH_SHADER_OBJECTS, REMEDY_RENAME, "use glDeleteShader or glDeleteProgram"},
    {"glUniformMatrix?x?fv", ON_EMBEDDED, REMEDY_MANUAL, "pass the columns as vectors"},
    {"glGetTexImage", ON_EMBEDDED, REMEDY_MANUAL,
     "attach the texture to a framebuffer, and read its pixels as RGBA bytes"},
    {"glGetTexLevelParameter* GL_TEXTURE_WIDTH GL_TEXTURE_HEIGHT GL_TEXTURE_INTERNAL_FORMAT "
     "GL_PROXY_* glPush*Attrib glPop*Attrib GL_*_BIT GL_*ATTRIB_BITS",
     ON_EMBEDDED, REMEDY_MANUAL, "keep your own record of that state"},
    {"glDrawPixels glCopyPixels glBitmap glRasterPos* glWindowPos* glPixelZoom "
     "glBlitFramebuffer",
     ON_EMBEDDED, REMEDY_MANUAL, "put the pixels in a texture, and draw two triangles with it"},
    {"glMapBuffer* glUnmapBuffer glGetBufferSubData GL_PIXEL_*PACK_BUFFER* GL_READ_ONLY "
     "GL_WRITE_ONLY GL_READ_WRITE GL_*_READ GL_*_COPY",
     ON_EMBEDDED, REMEDY_MANUAL, "move the data from and to your own memory"},
    {"GL_*PACK_ROW_LENGTH GL_*PACK_SKIP_* GL_*PACK_SWAP_BYTES GL_BGR GL_BGRA "
     "GL_UNSIGNED_INT_8_8_8_8* GL_RED GL_GREEN GL_BLUE",
     ON_EMBEDDED, REMEDY_MANUAL, "transfer whole rows of RGBA bytes, and arrange them yourself"},
    {"GL_DOUBLE GL_FIXED", ON_EMBEDDED, REMEDY_MANUAL, "convert the data to GL_FLOAT"},
    {"GL_GENERATE_MIPMAP", ON_EMBEDDED, REMEDY_MANUAL, "call glGenerateMipmap after the upload"},
    {"GL_TEXTURE_MAX_LEVEL GL_TEXTURE_BASE_LEVEL GL_TEXTURE_M??_LOD", ON_EMBEDDED, REMEDY_MANUAL,
     "give every mipmap level down to 1 by 1, or use a filter with no mipmaps"},
    {"glPolygonMode GL_FILL GL_LINE GL_POINT", ON_EMBEDDED, REMEDY_MANUAL,
     "polygons are always filled: draw GL_LINES or GL_POINTS for an outline"},
    {"GL_*_SMOOTH GL_*_SMOOTH_HINT GL_PERSPECTIVE_CORRECTION_HINT GL_MULTISAMPLE", ON_EMBEDDED,
     REMEDY_MANUAL, "remove it, and ask EGL for samples if edges must be smooth"},
    {"gl*Query gl*Queries glGetQuery* GL_SAMPLES_PASSED GL_QUERY_*", ON_EMBEDDED, REMEDY_MANUAL,
     "count with a reduction, and read the result"},
    {"glAccum glClearAccum GL_ACCUM* glLogicOp GL_*LOGIC_OP GL_MIN GL_MAX", ON_EMBEDDED,
     REMEDY_MANUAL, "compute it in the fragment shader, going back and forth between two textures"},
    {NULL, 0, 0, NULL},
};

const Advice advice_for_arguments[] = {
    {"glTex*Image2D:GL_FLOAT glRead*Pixels:GL_FLOAT", ON_EMBEDDED, STEP_PACK,
     "transfer RGBA bytes, and pack the floats into them"},
    {"glEnable:GL_TEXTURE_2D glDisable:GL_TEXTURE_2D glEnable:GL_TEXTURE_CUBE_MAP "
     "glDisable:GL_TEXTURE_CUBE_MAP",
     ON_EMBEDDED, STEP_BUILTINS, "remove it: the fragment shader says what is sampled"},
    {"glDraw*Elements:GL_UNSIGNED_INT", ON_EMBEDDED, STEP_TRIANGLES,
     "use GL_UNSIGNED_SHORT, in runs of at most 65536 vertices"},
    {"glDraw*Elements:GL_UNSIGNED_BYTE", ON_GLSC2, STEP_OFFLINE, "use GL_UNSIGNED_SHORT"},
    {NULL, 0, 0, NULL},
};

const Advice advice_for_glsl[] = {
    {"sampler2DRect texture2DRect*", ON_EMBEDDED, STEP_NORMALIZE,
     "use sampler2D and texture2D, with coordinates from 0 to 1"},
    {"sampler*Shadow shadow[12]D*", ON_EMBEDDED, REMEDY_MANUAL,
     "keep the depths in a colour texture, and compare in the shader"},
    {"sampler1D texture1D*", ON_EMBEDDED, STEP_ESSL, "use a 2D texture that is one texel high"},
    {"sampler3D texture3D*", ON_EMBEDDED, REMEDY_MANUAL,
     "lay the slices side by side in a 2D texture"},
    {"samplerCube textureCube*", ON_GLSC2, REMEDY_MANUAL,
     "lay the faces side by side in a 2D texture"},
    {"ftransform", ON_EMBEDDED, STEP_BUILTINS, "multiply a position attribute by a matrix uniform"},
    {"gl_Vertex gl_Normal gl_MultiTexCoord? gl_FogCoord", ON_EMBEDDED, STEP_BUILTINS,
     "declare an attribute"},
    {"gl_Color gl_SecondaryColor", ON_EMBEDDED, STEP_BUILTINS,
     "declare an attribute in the vertex shader, and a varying in both"},
    {"gl_TexCoord gl_Front*Color gl_Back*Color gl_FogFragCoord", ON_EMBEDDED, STEP_BUILTINS,
     "declare a varying in both shaders"},
    {"gl_*Matrix* gl_NormalScale gl_Light* gl_*Material gl_*Light*Product gl_Fog gl_Point "
     "gl_*Plane* gl_TextureEnvColor",
     ON_EMBEDDED, STEP_BUILTINS, "declare a uniform, and set it from the host"},
    {"gl_ClipVertex", ON_EMBEDDED, STEP_CLIP, "pass the distance as a varying, and discard"},
    {"gl_FragDepth", ON_EMBEDDED, REMEDY_MANUAL, "write the depth into a colour texture"},
    {"gl_MaxLights gl_MaxTextureUnits gl_MaxTextureCoords gl_MaxVaryingFloats "
     "gl_Max*Components",
     ON_EMBEDDED, STEP_ESSL, "use a constant of your own"},
    {"transpose outerProduct", ON_EMBEDDED, STEP_ESSL, "write it out as a function"},
    {"mat[234]x[234]", ON_EMBEDDED, REMEDY_MANUAL,
     "use a square matrix, or its columns as vectors"},
    {"dFd[xy] fwidth", ON_EMBEDDED, REMEDY_MANUAL,
     "only OES_standard_derivatives has it: pass the step as a uniform"},
    {"noise[1-4]", ON_EMBEDDED, REMEDY_MANUAL, "look the noise up in a texture"},
    {NULL, 0, 0, NULL},
};
