# What scripts/mutants studies, and its oracle.
EXTRA_DIST += tests/mutants/domain.py tests/mutants/driver.py tests/mutants/mutate.py
EXTRA_DIST += tests/mutants/oracle.py tests/mutants/shaders.yaml tests/mutants/shaders
