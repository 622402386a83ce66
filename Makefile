# The first six targets are also one line without make: python3 scripts/tasks.py TARGET [ARGS]
PYTHON ?= python3

.PHONY: run demo cluster quick test lint
run demo cluster quick test lint:
	@$(PYTHON) scripts/tasks.py $@ $(ARGS)

# For those who change what guests read: see docs/translating.md. It needs GNU gettext.
.PHONY: messages
messages:
	@$(PYTHON) -c "from scripts import tasks; tasks.install()"
	@.venv/bin/python -m scripts.messages

# The protocol's JSON Schema and the browser's types, from the server's types.
.PHONY: protocol
protocol:
	@$(PYTHON) -c "from scripts import tasks; tasks.install()"
	@.venv/bin/python -m scripts.protocol

# See docs/performance.md.
.PHONY: bench-odds
bench-odds:
	@$(PYTHON) -c "from scripts import tasks; tasks.install()"
	@.venv/bin/python -m bench.odds

# See docs/performance.md. It needs Linux and Node.
.PHONY: bench
bench:
	@$(PYTHON) -c "from scripts import tasks; tasks.install('bench'); tasks.install_from_npm()"
	@.venv/bin/python -m bench $(ARGS)

# Seeded evenings held against a model: ARGS="--steps 1000000 --jobs 2".
.PHONY: simulate
simulate:
	@$(PYTHON) -c "from scripts import tasks; tasks.install('test')"
	@.venv/bin/python -m tests.simulation $(ARGS)

# Real processes, killed under load: ARGS="--kills 1000 --house postgres". It needs Linux.
.PHONY: soak
soak:
	@$(PYTHON) -c "from scripts import tasks; tasks.install('test')"
	@.venv/bin/python -m tests.soak $(ARGS)

# Whether every platform has a wheel of every library. See docs/testing.md.
.PHONY: wheels
wheels:
	@$(PYTHON) -c "from scripts import tasks; tasks.install('test')"
	@.venv/bin/python -m scripts.libraries wheels $(ARGS)
