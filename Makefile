# Each target installs what it needs first. ARGS goes to ansible-playbook or pytest.
SHELL := bash
.SHELLFLAGS := -euo pipefail -c
BIN := .cache/venv/bin
# Only demo and test-installer get a real installer. The other suites count on the stand-in's short timeouts.
LAB := env -u OCPLAB_LAB_INSTALLER tests/lab/run
# The long ones come first, so that no lab is left to run alone at the end.
INTEGRATION := $(wildcard tests/integration/clusters/test_*.py tests/integration/test_*.py)
# No test in these files waits for a cluster or counts on a timeout.
UNHURRIED := $(patsubst %,tests/integration/test_%.py,bad_archives diagnosis downloads image_cache live_iso migration \
	modules_page playbooks preflight release_image_info results)
SLOW := $(addprefix slow-,$(shell grep -l mark.slow $(INTEGRATION)))
HOSTS := $(addprefix host-,selinux apparmor firewalls aarch64)
SOAK := soak-day_two soak-install
SUBMAKE := $(MAKE) --no-print-directory --output-sync=target --keep-going
PYTEST := pytest -q $(ARGS)
export ANSIBLE_COLLECTIONS_PATH := $(CURDIR)/.cache/collections

.PHONY: cluster destroy demo check generate test test-all test-hosts test-installer lint contract slow molecule bench soak pins \
	tools slow-tools host-tools $(INTEGRATION) $(SLOW) $(HOSTS) $(SOAK)

cluster:
	@scripts/can-host $(ARGS)
	@scripts/setup controller
	@scripts/playbook create $(ARGS)

destroy:
	@[[ "$(origin NAME)" == "command line" || '$(ARGS)' == *ocplab_name* ]] || { echo "Say which cluster: make destroy NAME=lab" >&2; exit 1; }
	@scripts/setup controller
	@scripts/playbook destroy $(if $(filter command,$(origin NAME)),-e 'ocplab_name=$(NAME)') $(ARGS)

demo:
	@tests/lab/run scripts/demo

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

# The real installer's suite is among the slow ones if there is such an installer.
test-all: test
	@$(SUBMAKE) --jobs=2 $(if $(OCPLAB_LAB_INSTALLER),test-installer) $(HOSTS) $(SOAK) $(SLOW)

lint: tools
	scripts/check
	scripts/lint

contract: tools
	$(LAB) $(PYTEST) tests/contract

# pytest ends with 5 if a file has only slow tests.
$(INTEGRATION): tools
	$(LAB) $(PYTEST) -m "not slow" $@ || [[ $$? == 5 ]]

slow-tools: tools
	@scripts/setup slow

slow:
	@$(SUBMAKE) --jobs=2 $(SLOW)

$(SLOW): slow-%: slow-tools
	$(LAB) $(PYTEST) -m "slow or beside_slow" $*

molecule: tools
	$(LAB) molecule test --scenario-name default
	$(LAB) tests/host/run molecule test --scenario-name host

host-tools: tools
	@scripts/setup hosts

# Other kinds of lab host: one with real systemd in a container, an aarch64 guest, and two confined hosts in VMs.
test-hosts:
	@$(SUBMAKE) --jobs=2 $(HOSTS)

host-firewalls: tools
	$(LAB) tests/host/run $(PYTEST) tests/host/test_firewalls.py

host-aarch64: host-tools
	$(LAB) $(PYTEST) tests/confined/test_aarch64.py

host-apparmor host-selinux: host-%: host-tools
	$(LAB) tests/confined/run $* $(PYTEST) -x tests/confined/test_$*.py

test-installer: tools
	@[[ -n $${OCPLAB_LAB_INSTALLER:-} ]] || { echo "Set OCPLAB_LAB_INSTALLER to the path of an openshift-install." >&2; exit 1; }
	tests/lab/run $(PYTEST) tests/contract tests/installer

bench: tools
	$(LAB) env -C tests -u GOGC python -m benchmarks $(ARGS)

soak:
	@$(SUBMAKE) --jobs=2 $(SOAK)

$(SOAK): soak-%: tools
	$(LAB) $(PYTEST) -s -x --tb=short tests/soak/test_$*.py

pins: tools
	$(BIN)/uv pip compile -q --no-header --no-annotate --universal --python-version 3.10 requirements/test.in -o requirements/pins.txt
	$(BIN)/uv pip compile -q --no-header --no-annotate --python-version 3.12 requirements/publish.in -o requirements/publish.txt
	$(BIN)/uv pip compile -q --no-header --no-annotate --python-version 3.9 requirements/host.in -o requirements/host.txt
	$(BIN)/uv pip compile -q --no-header --no-annotate --python-version 3.12 requirements/ironic.in -o requirements/ironic.txt
