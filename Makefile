# Each target is also one line without make: python3 scripts/tasks.py TARGET [ARGS]
PYTHON ?= python3

.PHONY: run demo test lint
run demo test lint:
	@$(PYTHON) scripts/tasks.py $@ $(ARGS)
