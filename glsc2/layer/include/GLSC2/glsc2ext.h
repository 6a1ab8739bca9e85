/* The extensions that the Khronos registry lists for OpenGL SC 2.0 (gl.xml, supported="glsc2").
 * A name here does not say that a driver has the extension: ask glGetString(GL_EXTENSIONS). */
#ifndef GLSTEP_GLSC2_GLSC2EXT_H
#define GLSTEP_GLSC2_GLSC2EXT_H

#define GL_OES_depth24 1
#define GL_DEPTH_COMPONENT24_OES 0x81A6

#define GL_OES_depth32 1
#define GL_DEPTH_COMPONENT32_OES 0x81A7

#define GL_OES_rgb8_rgba8 1
#define GL_RGB8_OES 0x8051
#define GL_RGBA8_OES 0x8058

#define GL_OES_standard_derivatives 1
#define GL_FRAGMENT_SHADER_DERIVATIVE_HINT_OES 0x8B8B

#define GL_EXT_texture_compression_s3tc 1
#define GL_COMPRESSED_RGB_S3TC_DXT1_EXT 0x83F0
#define GL_COMPRESSED_RGBA_S3TC_DXT1_EXT 0x83F1
#define GL_COMPRESSED_RGBA_S3TC_DXT3_EXT 0x83F2
#define GL_COMPRESSED_RGBA_S3TC_DXT5_EXT 0x83F3

#define GL_IMG_pvric_end_to_end_signature 1
#define GL_PVRIC_SIGNATURE_MISMATCH_IMG 0x8EA3

#define GL_IMG_tile_region_protection 1
#define GL_TRP_IMG 0x8EA0
#define GL_TRP_ERROR_CONTEXT_RESET_IMG 0x8EA1
#define GL_TRP_UNSUPPORTED_CONTEXT_IMG 0x8EA2

#endif
