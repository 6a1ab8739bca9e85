conformance_libconformance_a_SOURCES += conformance/report/causes.c conformance/report/causes.h \
	conformance/report/chart.c conformance/report/comparison.c conformance/report/comparison.h \
	conformance/report/json.h conformance/report/evidence.c \
	conformance/report/html.c conformance/report/html.h conformance/report/json.c \
	conformance/report/junit.c \
	conformance/report/report.h conformance/report/text.c

report_files = conformance/report/report.css
EXTRA_DIST += $(report_files)
CLEANFILES += conformance/report/report_files.generated.c
nodist_conformance_libconformance_a_SOURCES += conformance/report/report_files.generated.c
conformance/report/report_files.generated.c: $(report_files)
	$(EMBED) report_files $^
