---
minor_changes:
  - A rerun of ``create`` and the waits start faster, since they send less code to the lab host.
