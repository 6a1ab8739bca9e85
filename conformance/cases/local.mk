conformance_libconformance_a_SOURCES += conformance/cases/case.h conformance/cases/case_data.c \
	conformance/cases/case_file.c conformance/cases/case_search.c conformance/cases/picture.c \
	conformance/cases/picture.h conformance/cases/property.c conformance/cases/property.h \
	conformance/cases/signal.c conformance/cases/signal.h conformance/cases/trial.c \
	conformance/cases/trial.h conformance/cases/capture_settings.c \
	conformance/cases/capture_settings.h conformance/cases/case_program.c \
	conformance/cases/case_reader.h

EXTRA_PROGRAMS = glstep-goldens
CLEANFILES += glstep-goldens
glstep_goldens_SOURCES = conformance/cases/make_goldens.c
glstep_goldens_LDADD = $(TOOL_LDADD)

# The corpus and the examples are whole folders, so that a new case needs no change to the build.
DATA_FOLDERS = conformance/corpus
DATA_FOLDERS += examples/vector-sum examples/matrix-product examples/reduce examples/sort
DATA_FOLDERS += examples/decay
DATA_FOLDERS += examples/gpu4s
DATA_FOLDERS += examples/box examples/gaussian examples/laplace examples/sobel examples/median
DATA_FOLDERS += examples/cockpit examples/saxpy examples/calibrate examples/flight-display
EXTRA_DIST += $(DATA_FOLDERS)
DATA_FOLDER_FILES = (cd "$(srcdir)" && find $(DATA_FOLDERS) -type f)

install-data-local:
	$(DATA_FOLDER_FILES) | while read -r file; do \
	  $(MKDIR_P) "$(DESTDIR)$(pkgdatadir)/$${file%/*}" && \
	  $(INSTALL_DATA) "$(srcdir)/$$file" "$(DESTDIR)$(pkgdatadir)/$$file" || exit 1; \
	done

uninstall-local:
	$(DATA_FOLDER_FILES) | while read -r file; do rm -f "$(DESTDIR)$(pkgdatadir)/$$file"; done
