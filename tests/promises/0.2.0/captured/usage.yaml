# What the program took of GL. `glstep bridge` reads this.
version: 1
peaks:
  textures: 0
  renderbuffers: 0
  framebuffers: 0
  buffers: 0
  vertex_arrays: 0
  assemblies: 0
  glsl_objects: 2
  lists: 0
  queries: 0
  contexts: 1
  buffer_kib: 0
  list_kib: 0
  planes: 1
  plane_kib: 1
window: {red_bits: 8, alpha_bits: 8, depth_bits: 0, stencil_bits: 0, double: true}
follows_mesa: true
unused_draws: true
shaders:
  - {given: 16810c19b26859fc, captured: 16810c19b26859fc}
calls:
  - glAttachShader
  - glClear
  - glCompileShader
  - glCreateProgram
  - glCreateShader
  - glDebugMessageCallback
  - glEnable
  - glFlush
  - glGetIntegerv
  - glGetShaderiv
  - glGetString
  - glGetUniformLocation
  - glLinkProgram
  - glReadPixels
  - glRectf
  - glScissor
  - glShaderSource
  - glTexImage2D
  - glTexParameteri
  - glUniform1f
  - glUseProgram
  - glViewport
  - glXChooseFBConfig
  - glXCreateNewContext
  - glXDestroyContext
  - glXGetFBConfigAttrib
  - glXGetProcAddressARB
  - glXGetVisualFromFBConfig
  - glXIsDirect
  - glXMakeContextCurrent
  - glXQueryExtension
  - glXQueryExtensionsString
  - glXSwapBuffers
imports:
  - glAttachShader
  - glClear
  - glCompileShader
  - glCreateProgram
  - glCreateShader
  - glEnable
  - glGetUniformLocation
  - glLinkProgram
  - glReadPixels
  - glRectf
  - glShaderSource
  - glTexImage2D
  - glTexParameteri
  - glUniform1f
  - glUseProgram
  - glViewport
