---
bugfixes:
  - If the diagnosis finds only that the API is down or that bootstrap is stuck, it also shows the logs' last errors.
