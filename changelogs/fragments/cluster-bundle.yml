---
minor_changes:
  - A rerun of ``create`` and the waits start faster, since they send less code to the lab host.
  - "``destroy`` powers off all of a cluster's VMs at the same time."
