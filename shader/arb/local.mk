shader_libshader_a_SOURCES += shader/arb/arb.h shader/arb/binding.c shader/arb/declaration.c \
	shader/arb/instruction.c shader/arb/item.c shader/arb/item.h shader/arb/lexer.c \
	shader/arb/lexer.h shader/arb/lower.c shader/arb/lower.h shader/arb/lower_array.c \
	shader/arb/lower_instruction.c shader/arb/lower_operand.c shader/arb/lowering.h \
	shader/arb/opcode.c shader/arb/opcode.h shader/arb/parser.c shader/arb/parser.h \
	shader/arb/program.c shader/arb/usage.c

arb_shaders_files = shader/arb/shaders/arb_helpers.glsl
EXTRA_DIST += $(arb_shaders_files)
CLEANFILES += shader/arb/arb_shaders.generated.c
nodist_shader_libshader_a_SOURCES += shader/arb/arb_shaders.generated.c
shader/arb/arb_shaders.generated.c: $(arb_shaders_files)
	$(EMBED) arb_shaders $^
