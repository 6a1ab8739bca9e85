if GLUT
pkglibexec_PROGRAMS += glstep-view
glstep_view_SOURCES = cli/view/window.c cli/view/panel.c cli/view/panel.h
glstep_view_SOURCES += cli/view/scene.c cli/view/scene.h
glstep_view_LDADD = $(glstep_LDADD) $(GLUT_LIBS) -lGL
endif
