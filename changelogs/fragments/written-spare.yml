---
bugfixes:
  - A spare machine is no longer deleted if its disk is written to after a smaller count has been recorded. It stays until
    you set ``ocplab_discard_volumes``. In a playbook of your own, also give ``discard_volumes`` to ``cluster_machines``.
