# Each target installs what it needs first. ARGS goes to ansible-playbook or pytest.
SHELL := bash
.SHELLFLAGS := -euo pipefail -c
BIN := .cache/venv/bin
LAB := tests/lab/run
# The long ones come first, so that no lab is left to run alone at the end.
INTEGRATION := $(wildcard tests/integration/clusters/test_*.py tests/integration/test_*.py)
# No test in these files waits for a cluster or counts on a timeout.
UNHURRIED := $(patsubst %,tests/integration/test_%.py,bad_archives diagnosis downloads image_cache live_iso migration \
	modules_page playbooks preflight release_image_info results)
SUBMAKE := $(MAKE) --no-print-directory --output-sync=target --keep-going
PYTEST := pytest -q $(ARGS)
export ANSIBLE_COLLECTIONS_PATH := $(CURDIR)/.cache/collections

.PHONY: cluster destroy demo check generate test test-all test-hosts test-installer lint contract slow molecule bench soak pins tools $(INTEGRATION)

cluster:
	@scripts/can-host $(ARGS)
	@scripts/setup controller
	@scripts/playbook create $(ARGS)

destroy:
	@[[ "$(origin NAME)" == "command line" || '$(ARGS)' == *ocplab_name* ]] || { echo "Say which cluster: make destroy NAME=lab" >&2; exit 1; }
	@scripts/setup controller
	@scripts/playbook destroy $(if $(filter command,$(origin NAME)),-e 'ocplab_name=$(NAME)') $(ARGS)

demo:
	@$(LAB) scripts/demo

# The tests start the modules a thousand times, and a lab writes no bytecode itself.
tools:
	@scripts/setup test
	@$(BIN)/python -m compileall -q plugins tests/lab tests/support

# What needs neither root nor a lab.
check:
	@scripts/setup check
	scripts/check

generate:
	@scripts/setup controller
	PYTHONPATH=$(ANSIBLE_COLLECTIONS_PATH) $(BIN)/python -B scripts/generate.py

# Two labs run side by side. On two cores a third would make tests with a timeout fail.
# So a third job takes only the CPU time that those two leave while they wait.
test: tools
	@nice -n 15 $(SUBMAKE) lint $(UNHURRIED) & \
	status=0; $(SUBMAKE) --jobs=2 molecule $(filter-out $(UNHURRIED),$(INTEGRATION)) contract || status=$$?; \
	wait $$! && exit $$status

# The slow suites, one after another. The real installer's is among them if there is one.
test-all: test
	@$(MAKE) --no-print-directory slow soak test-hosts $(if $(OCPLAB_LAB_INSTALLER),test-installer)

lint: tools
	scripts/check
	scripts/lint

contract: tools
	$(LAB) $(PYTEST) tests/contract

# pytest ends with 5 if a file has only slow tests.
$(INTEGRATION): tools
	$(LAB) $(PYTEST) -m "not slow" $@ || [[ $$? == 5 ]]

slow:
	@scripts/setup slow
	$(LAB) $(PYTEST) -m "slow or beside_slow" tests/integration

molecule: tools
	$(LAB) molecule test --scenario-name default
	$(LAB) tests/host/run molecule test --scenario-name host

# Other kinds of lab host: two with real systemd in a container, an aarch64 guest, and two confined hosts in VMs.
test-hosts:
	@scripts/setup hosts
	$(LAB) tests/host/run molecule test --scenario-name host
	$(LAB) tests/host/run $(PYTEST) tests/host/test_firewalls.py
	$(LAB) $(PYTEST) tests/confined/test_aarch64.py
	$(LAB) tests/confined/run apparmor $(PYTEST) -x tests/confined/test_apparmor.py
	$(LAB) tests/confined/run selinux $(PYTEST) -x tests/confined/test_selinux.py

test-installer: tools
	@[[ -n $${OCPLAB_LAB_INSTALLER:-} ]] || { echo "Set OCPLAB_LAB_INSTALLER to the path of an openshift-install." >&2; exit 1; }
	$(LAB) $(PYTEST) tests/contract tests/installer

bench: tools
	$(LAB) env -C tests -u GOGC python -m benchmarks $(ARGS)

soak: tools
	@$(MAKE) --no-print-directory --jobs=2 --keep-going soak-install soak-day_two
	$(LAB) $(PYTEST) tests/integration/test_before_boot.py -k full_disk

soak-%: tools
	$(LAB) $(PYTEST) -s -x --tb=short tests/soak/test_$*.py

pins: tools
	$(BIN)/uv pip compile -q --no-header --no-annotate --universal --python-version 3.10 requirements/test.in -o requirements/pins.txt
	$(BIN)/uv pip compile -q --no-header --no-annotate --python-version 3.12 requirements/publish.in -o requirements/publish.txt
	$(BIN)/uv pip compile -q --no-header --no-annotate --python-version 3.9 requirements/host.in -o requirements/host.txt
	$(BIN)/uv pip compile -q --no-header --no-annotate --python-version 3.12 requirements/ironic.in -o requirements/ironic.txt
